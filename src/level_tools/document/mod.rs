//! The level in the editor, with its selection and all of its history.
//! It refuses any edit after which the level could not be saved, loaded again and raced.

mod duplicate;
mod edit;
mod selection;
#[cfg(test)]
mod tests;
mod undo_step;

use std::sync::Arc;

use super::drawing::{Drawing, Piece};
use super::warnings::check_start;
use crate::base::problem::Problem;
use crate::level::Level;
pub use edit::{Edit, Part, pivot};
pub use selection::Selection;
use undo_step::{DocumentState, UndoStep};

/// An edit that can still be revised, and the state that it was made to.
struct PendingEdit {
    edit: Edit,
    before: DocumentState,
}

pub struct Document {
    now: DocumentState,
    pending: Option<PendingEdit>,
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
}

impl Document {
    pub fn new(drawing: Drawing) -> Self {
        let now = DocumentState { drawing: Arc::new(drawing), selection: Selection::default() };
        Self { now, pending: None, past: Vec::new(), future: Vec::new() }
    }

    /// It is the same `Arc` for as long as nothing changes.
    pub fn level(&self) -> &Arc<Level> {
        self.now.drawing.level()
    }

    pub fn drawing(&self) -> &Arc<Drawing> {
        &self.now.drawing
    }

    pub fn pieces(&self) -> &[Piece] {
        self.now.drawing.pieces()
    }

    pub fn selected(&self) -> impl ExactSizeIterator<Item = &Piece> {
        self.now.selection.iter().map(|index| &self.pieces()[index])
    }

    pub fn selection(&self) -> &Selection {
        &self.now.selection
    }

    pub fn lead(&self) -> Option<&Piece> {
        self.now.selection.lead.map(|index| &self.pieces()[index])
    }

    /// The last one leads. Indexes of no piece are left out.
    pub fn select(&mut self, indexes: impl IntoIterator<Item = usize>) {
        self.commit();
        let count = self.pieces().len();
        self.now.selection.replace(indexes.into_iter().filter(|&index| index < count).collect());
    }

    /// Makes one step of the history.
    pub fn apply(&mut self, edit: Edit) -> Result<(), Problem> {
        self.commit();
        let outcome = self.try_out(edit);
        self.commit();
        outcome
    }

    /// Makes an edit in place of the pending one, so that a whole drag is one step and gathers no rounding.
    /// An edit of another kind commits the pending one first. One that is refused changes nothing.
    pub fn try_out(&mut self, edit: Edit) -> Result<(), Problem> {
        if self.pending.as_ref().is_some_and(|pending| !edit.revises(&pending.edit)) {
            self.commit();
        }
        let before = self.pending.as_ref().map_or(&self.now, |pending| &pending.before).clone();
        let mut selection = before.selection.clone();
        let drawing = edit.make(&before.drawing, &mut selection)?;
        if drawing != *self.now.drawing {
            drawing.level().check_limits().map_err(|violation| violation.problem)?;
            check_start(drawing.level()).map_err(|finding| finding.problem)?;
            self.now = DocumentState { drawing: Arc::new(drawing), selection };
            self.pending = Some(PendingEdit { edit, before });
        }
        Ok(())
    }

    pub fn has_pending_edit(&self) -> bool {
        self.pending.is_some()
    }

    /// Keeps the pending edit.
    pub fn commit(&mut self) {
        if let Some(PendingEdit { before, .. }) =
            self.pending.take().filter(|pending| pending.before.drawing != self.now.drawing)
        {
            self.past.push(UndoStep::between(&self.now, &before));
            self.future.clear();
        }
    }

    /// Drops the pending edit.
    pub fn cancel(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.now = pending.before;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.has_pending_edit() || !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.has_pending_edit() && !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.commit();
        if let Some(undo_step) = self.past.pop() {
            self.future.push(undo_step.swap_into(&mut self.now));
        }
    }

    pub fn redo(&mut self) {
        self.commit();
        if let Some(undo_step) = self.future.pop() {
            self.past.push(undo_step.swap_into(&mut self.now));
        }
    }
}
