//! What the editor is opened on: a new level, a copy of one, or a file.
//! It holds only a level that loads, so the editor can always open.

use std::path::Path;

use crate::base::problem::RefusedFile;
use crate::level::{Level, list};
use crate::level_tools::drawing::Drawing;
use crate::level_tools::example_level;
use crate::platform::files;
use crate::store::level_file::LevelFile;

#[derive(Clone)]
pub struct FirstLevel {
    pub(super) name: String,
    pub(super) drawing: Drawing,
    pub(super) file: Option<LevelFile>,
}

impl FirstLevel {
    /// A new level, which starts from the example.
    pub fn example() -> Self {
        Self::copy("My level", &example_level())
    }

    /// A level that has no file, such as a built-in or a generated one. Saving it asks for a name.
    pub fn copy(name: &str, level: &Level) -> Self {
        Self { name: name.to_owned(), drawing: level.clone().into(), file: None }
    }

    /// A file that does not exist yet starts from the example.
    pub fn file(path: &Path) -> Result<Self, RefusedFile> {
        let mut file = LevelFile::unseen(path);
        let drawing = if files::exists(path) { file.load()? } else { example_level().into() };
        Ok(Self { name: list::name_of(path), drawing, file: Some(file) })
    }
}
