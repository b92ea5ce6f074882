//! The level that is being edited: its document, its name and its file,
//! and the copy that keeps whatever is unsaved safe from a crash.

use std::sync::Arc;

use super::first_level::FirstLevel;
use crate::level::list;
use crate::level_tools::document::{Document, Edit};
use crate::level_tools::drawing::Drawing;
use crate::session::Session;
use crate::store::level_file::LevelFile;
use crate::store::recovery::{AbandonedDraft, Autosaver, Draft};

pub struct OpenLevel {
    pub name: String,
    pub document: Document,
    pub file: Option<LevelFile>,
    /// What can be had again without saving: the file's level, or the one that this is a copy of.
    safe: Option<Arc<Drawing>>,
    journal: Autosaver,
    journaled: Option<Draft>,
}

impl OpenLevel {
    pub fn new(FirstLevel { name, drawing, file }: FirstLevel, session: &Session) -> Self {
        let document = Document::new(drawing);
        if let Some(file) = &file {
            session.watch(&file.path);
        }
        let journal = Autosaver::new(&session.folders.recovery, None, &session.wake);
        Self { name, file, safe: Some(Arc::clone(document.drawing())), document, journal, journaled: None }
    }

    pub fn recover(orphan: AbandonedDraft, session: &Session) -> Self {
        let draft = orphan.draft.clone();
        let file = draft.path.clone().map(|path| LevelFile { path, hash: draft.file_hash.clone() });
        let first_level =
            FirstLevel { name: draft.name.clone(), drawing: Drawing::clone(&draft.drawing), file };
        let mut open_level = Self::new(first_level, session);
        open_level.journal = Autosaver::new(&session.folders.recovery, Some(orphan), &session.wake);
        open_level.safe = None;
        open_level.journaled = Some(draft);
        open_level
    }

    pub fn is_unsaved(&self) -> bool {
        self.safe.as_ref() != Some(self.document.drawing())
    }

    /// The file becomes the level's own only if the save succeeds.
    pub fn save_to(&mut self, mut file: LevelFile, session: &mut Session) -> anyhow::Result<()> {
        self.document.commit();
        file.save(self.document.drawing())?;
        session.watch(&file.path);
        session.read_catalog();
        session.notices.flash(format!("Saved {}", file.name()));
        self.name = list::name_of(&file.path);
        self.safe = Some(Arc::clone(self.document.drawing()));
        self.file = Some(file);
        self.write_journal();
        Ok(())
    }

    /// Takes in the file as it now is, as one step that can be undone.
    pub fn reload(&mut self, session: &mut Session) {
        let Some(file) = &mut self.file else { return };
        match file.load().map(|drawing| self.document.apply(Edit::Replace(drawing))) {
            Ok(Ok(())) => {
                self.safe = Some(Arc::clone(self.document.drawing()));
                session.notices.flash(format!("Reloaded {}", file.name()));
            }
            Ok(Err(problem)) => session.notices.warn(problem.message),
            Err(refusal) => session.notices.refuse(refusal),
        }
    }

    /// Follows a save from another program, unless that would replace unsaved work.
    pub fn follow_file(&mut self, session: &mut Session) {
        match self.file.as_ref().filter(|file| file.has_changed()) {
            Some(file) if self.is_unsaved() => session.notices.tell(format!(
                "The file {} has changed on disk. When you save, you can choose which version to keep.",
                file.name()
            )),
            Some(_) => self.reload(session),
            None => {}
        }
    }

    pub fn back_up(&mut self, session: &mut Session) {
        self.write_journal();
        if let Some(error) = self.journal.take_error() {
            session.notices.warn(format!("Unsaved work would not outlast a crash: {error:#}"));
        }
    }

    /// The player has chosen to lose what is unsaved.
    pub fn discard(&mut self) {
        self.safe = Some(Arc::clone(self.document.drawing()));
        self.write_journal();
    }

    fn write_journal(&mut self) {
        let draft = self.is_unsaved().then(|| Draft {
            name: self.name.clone(),
            path: self.file.as_ref().map(|file| file.path.clone()),
            file_hash: self.file.as_ref().and_then(|file| file.hash.clone()),
            drawing: Arc::clone(self.document.drawing()),
        });
        if draft != self.journaled {
            self.journaled.clone_from(&draft);
            self.journal.keep(draft);
        }
    }
}

impl Drop for OpenLevel {
    /// The game may be going down in the middle of a drag.
    fn drop(&mut self) {
        self.write_journal();
    }
}
