//! The level editor: the real 3D view, with a map of the whole course beside it.
//! Every change goes through the document, which keeps the level loadable and can undo it.

mod subject;

use super::input::Input;
use super::services::Services;
use super::{Next, Screen};
pub use subject::Subject;

pub struct Editor(Subject);

impl Editor {
    pub fn new(subject: Subject, _: &mut Services) -> Self {
        Self(subject)
    }
}

impl Screen for Editor {
    fn frame(&mut self, _: &mut egui::Ui, _: &mut Services, _: &Input) -> Next {
        Next::Back
    }
}
