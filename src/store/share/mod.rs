//! Share codes: a level, and perhaps a run on it, as one line of letters and digits.
//! `docs/sharing.md` gives the format. A code is a stranger's input, so reading one checks all that a file's reader does.

mod bits;
mod body;
mod columns;
mod site;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;
use std::sync::Arc;

use super::replay::{self, Deadline, Replay};
use crate::base::names;
use crate::base::problem::{Problem, RefusedFile};
use crate::level::{Level, Source};
use crate::platform::files;
pub use site::Site;

/// What one message holds in the strictest of the common chat programs.
pub const CHAT_CHARS: usize = 2000;
/// What messages call a code, in place of a file's name.
const LABEL: &str = "the code";

/// What a code holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Shared {
    pub name: String,
    pub level: Arc<Level>,
    /// The sender's.
    pub run: Option<Arc<Replay>>,
    /// The finish that the level's medals follow from, if a person drove it.
    pub author_run: Option<Arc<Replay>>,
    /// Why a run of the code was left out.
    pub warning: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CodeError {
    #[error("there is no Crazy Marbles code in this text")]
    Missing,
    #[error("the beginning of this code is missing or has been changed")]
    NoBeginning,
    #[error("this code is cut short: {0} of its characters are missing")]
    CutShort(usize),
    #[error("this code is cut short: only its beginning is here")]
    OnlyBeginning,
    #[error("this code is damaged: {0}")]
    Damaged(&'static str),
    #[error("this code is from a newer Crazy Marbles (format {0})")]
    Newer(u64),
    #[error("this code names a built-in level that this version of the game does not have")]
    UnknownLevel,
    #[error("this code is over the limit of {most} {what}")]
    TooMany { most: usize, what: &'static str },
    #[error("this code's level is refused: {0}")]
    Level(String),
}

impl From<CodeError> for RefusedFile {
    fn from(error: CodeError) -> Self {
        let help = match error {
            CodeError::Missing | CodeError::NoBeginning => {
                &format!("copy all of the code, from {} to its end", text::SIGNATURE)
            }
            CodeError::CutShort(_) | CodeError::OnlyBeginning | CodeError::Damaged(_) => {
                "copy all of it again, or ask for it as a text file"
            }
            CodeError::Newer(_) | CodeError::UnknownLevel => "update the game",
            CodeError::TooMany { .. } | CodeError::Level(_) => "the game makes no such code: ask for another",
        };
        Self { file: LABEL.to_owned(), problem: Problem::new(error.to_string(), help) }
    }
}

impl Shared {
    pub fn of_level(name: &str, level: Arc<Level>) -> Self {
        Self { name: names::title(name), level, run: None, author_run: None, warning: None }
    }

    /// The run must be of today's physics.
    pub fn of_run(run: Arc<Replay>) -> Self {
        Self { run: Some(Arc::clone(&run)), ..Self::of_level(&run.level_name, Arc::clone(&run.level)) }
    }

    pub fn with_author_run(self, author_run: Option<Arc<Replay>>) -> Self {
        Self { author_run, ..self }
    }

    /// The one to beat: the sender's, or else the author's.
    pub fn main_run(&self) -> Option<&Arc<Replay>> {
        self.run.as_ref().or(self.author_run.as_ref())
    }

    #[cfg(test)]
    pub fn to_code(&self) -> String {
        self.to_text(None)
    }

    /// A link to the site, or else the bare code.
    /// Beside a sender's run, the author's is left out if that alone makes it too long for a chat.
    pub fn to_text(&self, site: Option<&Site>) -> String {
        let before = site.map(|site| format!("{}#", site.as_str())).unwrap_or_default();
        let write = |shared: &Self| before.clone() + &text::write(&body::write(shared));
        let whole = write(self);
        if whole.len() <= CHAT_CHARS || self.run.is_none() || self.author_run.is_none() {
            return whole;
        }
        let shorter = write(&self.clone().with_author_run(None));
        if shorter.len() <= CHAT_CHARS { shorter } else { whole }
    }

    /// The first code in a text, which may be a link or a whole mail. Its runs are driven again, and so verified.
    pub fn from_text(text: &str) -> Result<Self, CodeError> {
        body::read(&text::read(text)?, Deadline::for_strangers())
    }
}

/// Opens what the user has given in place of a file's name, if it is a code or a link, or a text file with one in it.
pub fn open(given: &Path) -> Option<Result<Shared, RefusedFile>> {
    if files::exists(given) {
        return open_file(given);
    }
    let words = given.to_string_lossy();
    let is_link = words.contains("://") && words.contains('#');
    match Shared::from_text(&words) {
        Err(CodeError::Missing) if !is_link => None,
        Err(CodeError::NoBeginning) if !is_link && words.contains(['.', '/', '\\']) => None,
        outcome => Some(outcome.map_err(RefusedFile::from)),
    }
}

/// A level's file stays one, whatever its comments hold.
fn open_file(path: &Path) -> Option<Result<Shared, RefusedFile>> {
    // A pipe can be read only once, and that is for the level's reader.
    if !files::is_file(path) || replay::is_replay_file(path) || super::catalog::is_level_or_list(path) {
        return None;
    }
    match Shared::from_text(Source::read(path).ok()?.text()) {
        Err(CodeError::Missing | CodeError::NoBeginning) => None,
        outcome => Some(outcome.map_err(|error| RefusedFile { file: names::shown(path), ..error.into() })),
    }
}

/// What messages call something that [`open`] has taken.
pub fn label(given: &Path) -> String {
    if files::exists(given) { names::shown(given) } else { LABEL.to_owned() }
}
