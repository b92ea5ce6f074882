//! A row that begins with a word. Release 1 refuses exactly these lines, so none changes an older file's meaning.

use std::ops::Range;

use super::number::{Notation, Number};
use crate::base::problem::Problem;
use crate::level::{Extra, ExtraKind, Source};

/// A word that is more typing mistakes than this away from every kind is no misspelling of one.
const MAX_MISTAKES: usize = 2;

pub struct ExtraRow {
    pub kind: ExtraKind,
    /// From its word to its last number.
    pub span: Range<usize>,
    pub numbers: Vec<Number>,
}

impl ExtraRow {
    pub fn read(&self, source: &Source, notation: &Notation) -> Result<Extra, Problem> {
        let values = self.numbers.iter().map(|number| notation.value(source, number));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        Extra::from_values(self.kind, &values).ok_or_else(|| self.wrong_length(source))
    }

    fn wrong_length(&self, source: &Source) -> Problem {
        let found = self.numbers.len();
        let plural = if found == 1 { "" } else { "s" };
        let most = self.kind.columns().len();
        let fewest = fewest_numbers(self.kind);
        let expected = if fewest < most { format!("{fewest} or {most}") } else { most.to_string() };
        let message =
            format!("this `{}` row has {found} number{plural} where {expected} belong", self.kind.word());
        source.problem(self.span.clone(), message, format!("write `{}`", usage(self.kind)))
    }
}

pub fn fewest_numbers(kind: ExtraKind) -> usize {
    kind.columns().iter().filter(|&&column| column != "phase").count()
}

/// The kind that a line's first word names, also with a colon or the like after it.
pub fn kind_of(word: &str) -> Option<ExtraKind> {
    ExtraKind::from_word(bare(word))
}

/// The complaint about a word that nearly names a kind. Of two as near, the one that takes so many numbers wins.
pub fn misspelling(source: &Source, span: &Range<usize>, numbers: usize) -> Option<Problem> {
    let word = bare(&source.text()[span.clone()]);
    if !(2..=10).contains(&word.chars().count()) {
        return None;
    }
    let lower_case = word.to_lowercase();
    let mistakes = |kind: ExtraKind| strsim::damerau_levenshtein(&lower_case, kind.word());
    let fits = |kind: ExtraKind| (fewest_numbers(kind)..=kind.columns().len()).contains(&numbers);
    let nearest = ExtraKind::ALL.into_iter().min_by_key(|&kind| (mistakes(kind), !fits(kind)))?;
    (mistakes(nearest) <= MAX_MISTAKES).then(|| {
        let message = format!("no row begins with `{word}`; the nearest word is `{}`", nearest.word());
        source.problem(span.clone(), message, format!("write `{}`", usage(nearest)))
    })
}

pub fn usage(kind: ExtraKind) -> String {
    format!("{} {}", kind.word(), kind.columns().join(" ")).replace("phase", "[phase]")
}

pub fn bare(word: &str) -> &str {
    word.trim_end_matches([':', '='])
}
