//! The `.dat` file. Reading goes from text to rows of numbers, to a layout, to a level;
//! it takes much more than writing gives, and refuses whatever it would have to guess.

mod comments;
mod extra_row;
#[cfg(test)]
mod extra_tests;
mod layout;
mod number;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use super::limits::Row;
use super::{Bump, Color, Level, Source, World};
use crate::base::problem::Problem;
use number::{Notation, Number};

/// A level, and what else its file had to say.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub level: Level,
    pub warnings: Vec<Problem>,
    /// Whether the file has comments, a title or other text that `Level::to_dat` would lose.
    pub has_text: bool,
    source: Source,
    bump_spans: Vec<Range<usize>>,
    extra_spans: Vec<Range<usize>>,
}

impl Parsed {
    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// The problem, pointed at the line of a row.
    pub fn at_row(&self, row: Row, problem: Problem) -> Problem {
        let span = match row {
            Row::Bump(index) => &self.bump_spans[index],
            Row::Extra(index) => &self.extra_spans[index],
        };
        self.source.problem(span.clone(), problem.message, problem.help)
    }
}

pub fn read(path: &Path) -> Result<Parsed, Problem> {
    from_source(Source::read(path)?)
}

pub fn parse(bytes: &[u8]) -> Result<Parsed, Problem> {
    from_source(Source::decode(bytes)?)
}

fn from_source(source: Source) -> Result<Parsed, Problem> {
    let mut warnings = Vec::new();
    let sheet = rows::scan(&source)?;
    let layout = layout::arrange(&source, &sheet, &mut warnings)?;
    let [even, odd, marble] = colors(&source, layout.colors, &mut warnings)?;

    let extra_numbers = sheet.extras.iter().flat_map(|row| &row.numbers);
    let notation = Notation::of(sheet.numbers.iter().chain(extra_numbers.clone()));
    warnings.extend(notation.remark(&source, layout.bumps.as_flattened().iter().chain(extra_numbers)));
    let mut bumps = Vec::with_capacity(layout.bumps.len());
    for row in layout.bumps {
        let [x, y, radius, height] = row.each_ref().map(|number| notation.value(&source, number));
        bumps.push(Bump { x: x?, y: y?, radius: radius?, height: height? });
    }
    let extras = sheet.extras.iter().map(|row| row.read(&source, &notation)).collect::<Result<_, _>>()?;

    let world = world(&source, &sheet.worlds, &mut warnings);
    let has_text = sheet.has_text || sheet.worlds.len() > world.iter().len();

    let level = Level { even, odd, marble, bumps, extras, world };
    let bump_spans: Vec<_> = layout.bumps.iter().map(|row| row[0].span.start..row[3].span.end).collect();
    let extra_spans: Vec<_> = sheet.extras.iter().map(|row| row.span.clone()).collect();
    if let Err(violation) = level.check_limits() {
        let (numbers, whole_row) = match violation.row {
            Row::Bump(index) => (&layout.bumps[index][..], &bump_spans[index]),
            Row::Extra(index) => (&sheet.extras[index].numbers[..], &extra_spans[index]),
        };
        let number = violation.column.and_then(|column| numbers.get(usize::from(column)));
        let span = number.map_or(whole_row, |number| &number.span);
        return Err(source.problem(span.clone(), violation.problem.message, violation.problem.help));
    }
    warnings.sort_by_key(Problem::line);
    Ok(Parsed { level, warnings, has_text, source, bump_spans, extra_spans })
}

fn world(source: &Source, names: &[Range<usize>], warnings: &mut Vec<Problem>) -> Option<World> {
    let mut chosen = None;
    for name in names {
        match World::read(&source.text()[name.clone()], source, name.clone()) {
            Ok(world) if chosen.is_none() => chosen = Some(world),
            Ok(_) => warnings.push(source.problem(name.clone(), "only the first world counts", "keep one")),
            Err(warning) => warnings.push(warning),
        }
    }
    chosen
}

fn colors(source: &Source, parts: &[Number], warnings: &mut Vec<Problem>) -> Result<[Color; 3], Problem> {
    const HELP: &str =
        "write red, green and blue from 0 to 255, or all nine numbers as fractions from 0 to 1";
    if let Some(part) = parts.iter().find(|part| !(0.0..=255.0).contains(&part.value)) {
        return Err(source.problem(part.span.clone(), "a colour's numbers go from 0 to 255", HELP));
    }
    let fractions = parts.iter().all(|part| part.value <= 1.0);
    if !fractions && let Some(part) = parts.iter().find(|part| part.value.fract() != 0.0) {
        let message = format!("the colours are on the scale of 0 to 255, so this is {}", part.value.round());
        warnings.push(source.problem(part.span.clone(), message, HELP));
    }
    let scale = if fractions { 255.0 } else { 1.0 };
    Ok([0, 3, 6].map(|first| Color([0, 1, 2].map(|part| (parts[first + part].value * scale).round() as u8))))
}

impl Level {
    /// With every number exact. A plain level comes out in the 1998 format.
    pub fn to_dat(&self) -> String {
        let colors = [self.even.0, self.odd.0, self.marble.0];
        // Nine numbers of at most 1 are read as fractions, and 0.004 is the fraction for 1.
        let scale = if colors.as_flattened().iter().all(|&part| part <= 1) { 0.004 } else { 1.0 };
        let mut text = String::new();
        for color in colors {
            let [red, green, blue] = color.map(|part| f64::from(part) * scale);
            text += &format!("{red} {green} {blue}\n");
        }
        text += &format!("{}\n", self.bumps.len());
        for bump in &self.bumps {
            let [x, y, radius, height] = [bump.x, bump.y, bump.radius, bump.height].map(Exact);
            text += &format!("{x} {y} {radius} {height}\n");
        }
        for extra in &self.extras {
            let values: Vec<String> =
                extra.values().into_iter().map(|value| Exact(value).to_string()).collect();
            text += &format!("{} {}\n", extra.kind().word(), values.join(" "));
        }
        if let Some(world) = self.world {
            text += &format!("world {}\n", world.name());
        }
        text
    }
}

/// The shortest digits that read back as the same number.
struct Exact(f64);

impl fmt::Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // Written out, the zeros of tiny numbers could take a file past its size limit.
        if self.0 != 0.0 && self.0.abs() < 1e-6 { write!(out, "{:e}", self.0) } else { self.0.fmt(out) }
    }
}
