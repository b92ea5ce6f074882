//! Decides which numbers are the colours, the count and each bump.
//! A row with a number missing is refused, and never shifts the rows after it.

use std::ops::Range;

use super::extra_row;
use super::number::Number;
use super::rows::{NumberRow, Sheet, not_a_number};
use crate::base::problem::Problem;
use crate::level::Source;

const COLOR_NUMBERS: usize = 9;
/// The colours and the count.
const HEADER_NUMBERS: usize = COLOR_NUMBERS + 1;
const MAX_SKIP_WARNINGS: usize = 10;
const FORMAT: &str = "a level is three lines of `red green blue`, a count, and a line of `x y radius height` \
                      for each hole or hill";

pub struct Layout<'a> {
    pub colors: &'a [Number],
    pub bumps: &'a [[Number; 4]],
}

pub fn arrange<'a>(
    source: &Source,
    sheet: &'a Sheet,
    warnings: &mut Vec<Problem>,
) -> Result<Layout<'a>, Problem> {
    if sheet.numbers.is_empty() {
        let message = match (sheet.extras.is_empty(), sheet.has_text) {
            (false, _) => "the file has no colours",
            (true, true) => "the file holds no rows of numbers",
            (true, false) => "the file is empty",
        };
        return Err(Problem::new(message, FORMAT));
    }
    let count = sheet.numbers.get(COLOR_NUMBERS).map(|count| count.grouped.unwrap_or(count.value));
    let total_agrees = count.is_some_and(|count| {
        count.fract() == 0.0 && HEADER_NUMBERS as f64 + 4.0 * count == sheet.numbers.len() as f64
    });
    let first_bump =
        if total_agrees && flows(&sheet.rows) { HEADER_NUMBERS } else { check_rows(source, sheet)? };
    let bumps = sheet.numbers[first_bump..].as_chunks().0;

    // When the count vouches for the rows, no line of words can be a bump gone wrong.
    let mut headings = sheet.headings.iter();
    if total_agrees {
        // One warning stands for all plain remarks, but each that might be a lost extra gets its own.
        let skipped = headings.filter(|heading| heading.has_numbers).enumerate();
        let reported = skipped.filter(|(earlier, heading)| *earlier == 0 || heading.kind.is_some());
        for (_, heading) in reported.take(MAX_SKIP_WARNINGS) {
            let help = match heading.kind {
                Some(kind) => format!("write `{}`, and put // before a remark", extra_row::usage(kind)),
                None => "put // before a remark".to_owned(),
            };
            warnings.push(source.problem(heading.span.clone(), "this line was skipped as a remark", help));
        }
    } else if let Some(heading) = headings.find(|line| line.has_numbers || line.numbers_before > first_bump) {
        let help = "write `x y radius height` in numbers, or put // before a remark";
        return Err(source.problem(heading.span.clone(), "this line is not a row of numbers", help));
    } else {
        warnings.push(wrong_count(source, sheet, first_bump, bumps.len()));
    }
    Ok(Layout { colors: &sheet.numbers[..COLOR_NUMBERS], bumps })
}

fn wrong_count(source: &Source, sheet: &Sheet, first_bump: usize, bumps: usize) -> Problem {
    let at = sheet.numbers.get(COLOR_NUMBERS).unwrap_or(&sheet.numbers[COLOR_NUMBERS - 1]).span.clone();
    if first_bump == HEADER_NUMBERS {
        let message =
            format!("the count does not match the rows, which number {bumps}; every row was loaded");
        source.problem(at, message, format!("write {bumps}, unless rows have gone missing"))
    } else {
        let help = format!("write {bumps} on a line of its own after the three colours");
        source.problem(at, "the count is missing; every row was loaded", help)
    }
}

/// The colour, count or bump that the number with this index belongs to.
fn record_at(index: usize) -> Range<usize> {
    let (start, length) = match index {
        ..COLOR_NUMBERS => (index - index % 3, 3),
        COLOR_NUMBERS => (index, 1),
        _ => (index - (index - HEADER_NUMBERS) % 4, 4),
    };
    start..start + length
}

/// Whether the line breaks can be ignored. Short rows among long ones are rather two mistakes that cancel.
fn flows(rows: &[NumberRow]) -> bool {
    let ends_a_record = |row: &NumberRow| record_at(row.numbers.end).start == row.numbers.end;
    if rows.iter().any(|row| row.label.is_some() && !ends_a_record(row)) {
        return false;
    }
    let expected = |row: &NumberRow| record_at(row.numbers.start).len();
    let is_short = |row: &NumberRow| row.numbers.len() < expected(row);
    let joins_header = |row: &NumberRow| {
        row.numbers.start < HEADER_NUMBERS
            && record_at(row.numbers.start).start == row.numbers.start
            && ends_a_record(row)
    };
    let is_long = |row: &NumberRow| row.numbers.len() > expected(row) && !joins_header(row);

    // The last line of wrapped text is as short as it happens to be.
    let full = &rows[..rows.len() - 1];
    let even = full.iter().all(|row| row.numbers.len() == rows[0].numbers.len());
    let wrapped =
        even || (rows[0].numbers.len() > HEADER_NUMBERS && full.iter().all(|row| row.numbers.len() > 4));
    wrapped || !(rows.iter().any(is_short) && rows.iter().any(is_long))
}

/// Holds each row to its proper length, and gives the index of the first bump's first number.
fn check_rows(source: &Source, sheet: &Sheet) -> Result<usize, Problem> {
    let mut first_bump = COLOR_NUMBERS;
    for row in &sheet.rows {
        let Range { start, end } = row.numbers;
        if start < COLOR_NUMBERS {
            if !(end == HEADER_NUMBERS || (end <= COLOR_NUMBERS && end % 3 == 0)) {
                return Err(wrong_length(source, sheet, row, 3, "red green blue"));
            }
        } else if row.numbers != (COLOR_NUMBERS..HEADER_NUMBERS) && row.numbers.len() != 4 {
            return Err(wrong_length(source, sheet, row, 4, "x y radius height"));
        }
        if end == HEADER_NUMBERS {
            first_bump = HEADER_NUMBERS;
        }
    }
    match sheet.numbers.last() {
        Some(last) if sheet.numbers.len() < COLOR_NUMBERS => {
            Err(source.problem(last.span.clone(), "the file ends before its third colour", FORMAT))
        }
        _ => Ok(first_bump),
    }
}

fn wrong_length(source: &Source, sheet: &Sheet, row: &NumberRow, expected: usize, columns: &str) -> Problem {
    let numbers = &sheet.numbers[row.numbers.clone()];
    let found = numbers.len();
    if let Some(word) = row.label.as_ref().filter(|_| found < expected) {
        return not_a_number(source, word);
    }
    let plural = if found == 1 { "" } else { "s" };
    let help =
        if row.numbers.start < COLOR_NUMBERS { FORMAT.to_owned() } else { format!("write `{columns}`") };
    source.problem(
        numbers[0].span.start..numbers[found - 1].span.end,
        format!("this row has {found} number{plural} where {expected} belong: {columns}"),
        if row.numbers.start >= COLOR_NUMBERS && found > expected {
            format!("{help}, with no space or comma inside a number; several to a line need the right count")
        } else {
            help
        },
    )
}
