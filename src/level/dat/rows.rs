//! Sorts a file's lines into rows of numbers and lines of words.
//! A line that is mostly numbers is always a row, so a typing mistake in it is never skipped.

use std::ops::Range;

use super::comments;
use super::extra_row::{self, ExtraRow};
use super::number::{Number, looks_numeric};
use crate::base::problem::Problem;
use crate::level::extra_limits::MAX_EXTRAS;
use crate::level::limits::{MAX_BUMPS, too_many_bumps};
use crate::level::{ExtraKind, Source};

const COLOR_NUMBERS: usize = 9;
/// Only the first counts, and a few more are enough to warn of.
const MAX_WORLD_ROWS: usize = 4;
/// The colours, the count and one bump too many. Scanning stops there, which bounds the memory.
const MAX_NUMBERS: usize = COLOR_NUMBERS + 4 * (MAX_BUMPS + 1);
const COLUMN_NAMES: [&[&str]; 4] = [&["x"], &["y"], &["radius", "r", "rad"], &["height", "h", "z", "depth"]];

/// A line that holds numbers.
pub struct NumberRow {
    /// Indexes into `Sheet::numbers`; never empty.
    pub numbers: Range<usize>,
    /// The first of the words that follow the numbers.
    pub label: Option<Range<usize>>,
}

/// A line of words below the first row.
pub struct Heading {
    pub span: Range<usize>,
    pub numbers_before: usize,
    pub has_numbers: bool,
    /// The extra that its first word names.
    pub kind: Option<ExtraKind>,
}

#[derive(Default)]
pub struct Sheet {
    pub numbers: Vec<Number>,
    pub rows: Vec<NumberRow>,
    pub extras: Vec<ExtraRow>,
    pub headings: Vec<Heading>,
    /// The name in each `world` row.
    pub worlds: Vec<Range<usize>>,
    pub has_text: bool,
}

pub fn scan(source: &Source) -> Result<Sheet, Problem> {
    let text = comments::blank(source)?;
    let mut sheet = Sheet { has_text: text != source.text(), ..Sheet::default() };
    let mut start = 0;
    for line in text.split('\n') {
        sheet.add_line(source, &words(line, start))?;
        start += line.len() + 1;
    }
    Ok(sheet)
}

impl Sheet {
    fn add_line(&mut self, source: &Source, words: &[Range<usize>]) -> Result<(), Problem> {
        let text = source.text();
        let first = self.numbers.len();
        let numbers = words.iter().map_while(|word| Number::parse(text, word.clone()));
        self.numbers.extend(numbers.take(MAX_NUMBERS - first));
        if let Some(excess) = self.numbers.get(MAX_NUMBERS - 1) {
            let Problem { message, help, .. } = too_many_bumps();
            return Err(source.problem(excess.span.clone(), message, help));
        }
        let leading = self.numbers.len() - first;
        let label = &words[leading..];

        let is_numeric = |word: &Range<usize>| looks_numeric(&text[word.clone()]);
        let is_word = |word: &Range<usize>| text[word.clone()].contains(char::is_alphanumeric);
        let numeric = label.iter().filter(|word| is_numeric(word)).count();
        let verbal = label.iter().filter(|word| is_word(word)).count().saturating_sub(numeric);
        // "3 Hills" is a title above the colours, and "3 hills" is the count below them.
        let is_row = leading + numeric > verbal || leading >= 3 || (leading > 0 && first == COLOR_NUMBERS);
        let kind = words.first().and_then(|word| extra_row::kind_of(&text[word.clone()]));
        if is_row && let Some(kind) = kind {
            return self.add_extra(source, kind, words);
        }
        let world = world_name(text, words).filter(|_| !is_row && first >= COLOR_NUMBERS);
        self.has_text |= !label.is_empty() && world.is_none();
        self.worlds.extend(world.filter(|_| self.worlds.len() < MAX_WORLD_ROWS));
        if !is_row {
            self.numbers.truncate(first);
            check_column_order(source, words)?;
            if first > 0 && words.iter().any(is_word) {
                let span = words[0].start..words[words.len() - 1].end;
                self.headings.push(Heading {
                    span,
                    numbers_before: first,
                    has_numbers: leading + numeric > 0,
                    kind,
                });
            }
            return Ok(());
        }
        match label.first() {
            Some(word) if leading == 0 && !is_numeric(word) => {
                Err(extra_row::misspelling(source, word, numeric)
                    .unwrap_or_else(|| not_a_number(source, word)))
            }
            Some(word) if is_numeric(word) || numeric > verbal => Err(not_a_number(source, word)),
            word => {
                self.rows.push(NumberRow { numbers: first..self.numbers.len(), label: word.cloned() });
                Ok(())
            }
        }
    }

    /// As after a bump, words may follow the numbers.
    fn add_extra(&mut self, source: &Source, kind: ExtraKind, words: &[Range<usize>]) -> Result<(), Problem> {
        let text = source.text();
        let values = words[1..].iter().skip_while(|word| matches!(&text[(*word).clone()], ":" | "="));
        let numbers: Vec<Number> =
            values.clone().map_while(|word| Number::parse(text, word.clone())).collect();
        if let Some(word) = values.clone().nth(numbers.len()) {
            if looks_numeric(&text[word.clone()]) || numbers.len() < extra_row::fewest_numbers(kind) {
                return Err(not_a_number(source, word));
            }
            self.has_text = true;
        }
        // One too many is enough to be refused, and bounds the memory.
        if self.extras.len() <= MAX_EXTRAS {
            let span = words[0].start..numbers.last().map_or(words[0].end, |last| last.span.end);
            self.extras.push(ExtraRow { kind, span, numbers });
        }
        Ok(())
    }
}

/// A line of more words than `world` and a name is a remark.
fn world_name(text: &str, words: &[Range<usize>]) -> Option<Range<usize>> {
    let mut words = words.iter().filter(|word| !matches!(&text[(*word).clone()], ":" | "="));
    let is_world = extra_row::bare(&text[words.next()?.clone()]).eq_ignore_ascii_case("world");
    let name = words.next()?;
    (is_world && words.next().is_none()).then(|| name.clone())
}

pub fn not_a_number(source: &Source, span: &Range<usize>) -> Problem {
    let word = &source.text()[span.clone()];
    let mended = word.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let help = match mended.parse::<f64>() {
        Ok(value) if value.is_finite() && value.abs() < 1e9 => {
            format!("it has a letter for a digit: write {value}")
        }
        _ => "write a number such as -120 or 62.5, or put // before a remark".to_owned(),
    };
    let shown = &word[..word.floor_char_boundary(30)];
    source.problem(span.clone(), format!("`{shown}` is not a number"), help)
}

/// Column names in another order would have every bump misread.
fn check_column_order(source: &Source, words: &[Range<usize>]) -> Result<(), Problem> {
    let [first, _, _, last] = words else { return Ok(()) };
    let column = |word: &Range<usize>| {
        let word = &source.text()[word.clone()];
        COLUMN_NAMES.iter().position(|names| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    match words.iter().map(column).collect::<Option<Vec<_>>>() {
        Some(order) if !order.is_sorted() => Err(source.problem(
            first.start..last.end,
            "the columns are in the wrong order",
            "put them in the order x, y, radius, height",
        )),
        _ => Ok(()),
    }
}

/// The spans of a line's words and numbers, for a line that starts at byte `offset`.
fn words(line: &str, offset: usize) -> Vec<Range<usize>> {
    let has_cells = line.trim().contains(['\t', ';', '"']);
    // A spreadsheet that parts its cells with commas quotes each number that holds one.
    let has_comma_cells = [",\"", "\",", ",,"].iter().any(|edge| line.contains(edge));
    let mut words = Vec::new();
    let mut start = 0;
    let mut quoted = false;
    for (at, character) in line.char_indices().chain([(line.len(), ' ')]) {
        let next = at + character.len_utf8();
        quoted ^= character == '"';
        let parts_cells = character == ',' && has_comma_cells && !quoted;
        if parts_cells || (is_separator(character) && !(has_cells && is_thousands_space(line, at))) {
            split_at_commas(&line[start..at], offset + start, &mut words);
            start = next;
        }
    }
    words
}

fn is_separator(character: char) -> bool {
    let invisible = matches!(character, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\x1a');
    character.is_whitespace() || invisible || ";|\"“”„，、；".contains(character)
}

/// French and Nordic spreadsheets group thousands with a space that does not break.
fn is_thousands_space(line: &str, at: usize) -> bool {
    let Some(after) = line[at..].strip_prefix(['\u{a0}', '\u{2009}', '\u{202f}']) else { return false };
    line[..at].ends_with(|digit: char| digit.is_ascii_digit())
        && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
}

/// A single comma inside a number belongs to it; any other parts two words.
fn split_at_commas(chunk: &str, offset: usize, words: &mut Vec<Range<usize>>) {
    let inner = chunk.trim_matches(',');
    let mut start = offset + chunk.len() - chunk.trim_start_matches(',').len();
    let is_one_number = inner.contains(',') && Number::parse(inner, 0..inner.len()).is_some();
    for piece in inner.split(|character| character == ',' && !is_one_number) {
        let unquoted = piece.trim_start_matches('\'');
        let word_start = start + piece.len() - unquoted.len();
        let length = unquoted.trim_end_matches('\'').len();
        if length > 0 {
            words.push(word_start..word_start + length);
        }
        start += piece.len() + 1;
    }
}
