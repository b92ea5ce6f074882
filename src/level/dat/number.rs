//! One number, as it is spelled around the world.
//! `4,200` means two different things, and only the rest of the file can tell which.

use std::ops::Range;

use crate::base::problem::Problem;
use crate::level::Source;
use crate::level::limits::MAX_MAGNITUDE;

/// What spreadsheets and C libraries print in place of a number.
const ERROR_VALUES: [&str; 12] = [
    "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#WERT!", "#BEZUG!", "#INF", "#IND",
    "#QNAN",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Debug)]
pub struct Number {
    pub span: Range<usize>,
    /// With a lone mark taken as the decimal one.
    pub value: f64,
    /// The value if that mark could also group thousands, and does.
    pub grouped: Option<f64>,
    mark: Option<DecimalMark>,
}

impl Number {
    pub fn parse(text: &str, span: Range<usize>) -> Option<Self> {
        let word = &text[span.clone()];
        if !word.contains(char::is_numeric) {
            return None;
        }
        let mut plain: String = word.chars().map(to_ascii).collect();
        let decimal = plain.rfind(['.', ',']);
        // Any mark before the last, and any apostrophe or space, can only group thousands.
        let grouping = plain[..decimal.unwrap_or(plain.len())].find(['.', ',', '\'']);
        if let Some(at) = grouping {
            let differs = decimal.is_none_or(|decimal| plain.as_bytes()[decimal] != plain.as_bytes()[at]);
            if !differs || !groups_thousands(&plain[..decimal.unwrap_or(plain.len())], at) {
                return None;
            }
            plain.remove(at);
        }
        let mark = decimal.map(|_| if plain.contains(',') { DecimalMark::Comma } else { DecimalMark::Point });
        let grouped = decimal
            .filter(|&at| grouping.is_none() && groups_thousands(&plain, at))
            .and_then(|_| plain.replace(['.', ','], "").parse::<f64>().ok())
            // The point is the format's own mark, so it is doubted only when the other reading could load.
            .filter(|grouped| mark == Some(DecimalMark::Comma) || grouped.abs() <= MAX_MAGNITUDE);
        Some(Self { span, value: plain.replace(',', ".").parse().ok()?, grouped, mark })
    }
}

fn to_ascii(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '−' | '﹣' => '-',
        '’' | '\u{a0}' | '\u{2009}' | '\u{202f}' => '\'',
        // The full-width forms that East Asian keyboards type.
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

/// Whether `whole` is one to three digits, the mark at `at`, and three more.
fn groups_thousands(whole: &str, at: usize) -> bool {
    let thousands = whole[..at].trim_start_matches(['+', '-']);
    let units = &whole[at + 1..];
    let digits = thousands.bytes().chain(units.bytes()).all(|byte| byte.is_ascii_digit());
    digits && (1..=3).contains(&thousands.len()) && !thousands.starts_with('0') && units.len() == 3
}

pub fn is_error_value(text: &str) -> bool {
    ERROR_VALUES
        .iter()
        .any(|value| text.strip_prefix(value).is_some_and(|rest| !rest.starts_with(char::is_alphabetic)))
}

/// Whether a word was probably meant as a number, mistyped or not.
pub fn looks_numeric(word: &str) -> bool {
    let bare = word.trim_matches(|edge: char| !edge.is_alphanumeric());
    let digits = bare.chars().filter(|each| each.is_numeric()).count();
    let lookalikes = bare.chars().filter(|each| "OolI".contains(*each)).count();
    let letters = bare.chars().filter(|each| each.is_alphabetic()).count() - lookalikes;
    (digits > 0 && digits + lookalikes > letters)
        || (!bare.is_empty() && bare.chars().all(|each| each == 'O'))
        || ["nan", "inf", "infinity"].iter().any(|name| bare.eq_ignore_ascii_case(name))
        || is_error_value(word)
}

/// What the numbers that can be read only one way say about the others.
pub struct Notation {
    decimal_points: bool,
    decimal_commas: bool,
    ungrouped_thousands: bool,
}

enum Reading {
    Plain,
    Inferred(f64),
    Ambiguous(f64),
}

impl Notation {
    pub fn of<'a>(numbers: impl Iterator<Item = &'a Number> + Clone) -> Self {
        let decimal =
            |mark| numbers.clone().any(|number| number.mark == Some(mark) && number.grouped.is_none());
        Self {
            decimal_points: decimal(DecimalMark::Point),
            decimal_commas: decimal(DecimalMark::Comma),
            ungrouped_thousands: numbers
                .clone()
                .any(|number| number.mark.is_none() && number.value.abs() >= 1e3),
        }
    }

    pub fn value(&self, source: &Source, number: &Number) -> Result<f64, Problem> {
        match self.reading(number) {
            Reading::Plain => Ok(number.value),
            Reading::Inferred(value) => Ok(value),
            Reading::Ambiguous(grouped) => Err(source.problem(
                number.span.clone(),
                format!("this could be {grouped} or {}", number.value),
                "write it without a mark between the thousands, or with a decimal point and no trailing zeros",
            )),
        }
    }

    /// A warning about the first of `numbers` whose meaning comes from the others.
    pub fn remark<'a>(
        &self,
        source: &Source,
        mut numbers: impl Iterator<Item = &'a Number>,
    ) -> Option<Problem> {
        numbers.find_map(|number| {
            let Reading::Inferred(value) = self.reading(number) else { return None };
            let message =
                format!("going by the file's decimal marks, this is {value}, and so for others like it");
            let help = "to be sure, use decimal points and no mark between the thousands";
            Some(source.problem(number.span.clone(), message, help))
        })
    }

    fn reading(&self, number: &Number) -> Reading {
        let (Some(mark), Some(grouped)) = (number.mark, number.grouped) else { return Reading::Plain };
        match (mark, self.decimal_points, self.decimal_commas) {
            (DecimalMark::Point, true, _) => Reading::Plain,
            (DecimalMark::Point, false, true) | (DecimalMark::Comma, true, false) => {
                Reading::Inferred(grouped)
            }
            (DecimalMark::Comma, false, true) => Reading::Inferred(number.value),
            // Nobody types the zeros of 4.200 among whole numbers, but a German spreadsheet does.
            (DecimalMark::Point, false, false) if self.ungrouped_thousands || grouped % 10.0 != 0.0 => {
                Reading::Plain
            }
            _ => Reading::Ambiguous(grouped),
        }
    }
}
