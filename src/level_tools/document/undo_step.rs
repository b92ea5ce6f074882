//! One step of the history. It holds only the run of pieces that differs,
//! so that a long history of a large level stays small.

use std::ops::Range;
use std::sync::Arc;

use super::selection::Selection;
use crate::base::lists::differing;
use crate::level_tools::drawing::{Drawing, Look, Piece};

/// All that undoing restores.
#[derive(Clone, Debug)]
pub struct DocumentState {
    pub drawing: Arc<Drawing>,
    pub selection: Selection,
}

pub struct UndoStep {
    look: Look,
    replaced: Range<usize>,
    pieces: Vec<Piece>,
    selection: Selection,
}

impl UndoStep {
    /// What turns `from` into `to`.
    pub fn between(from: &DocumentState, to: &DocumentState) -> Self {
        let [replaced, new] = differing(from.drawing.pieces(), to.drawing.pieces());
        let pieces = to.drawing.pieces()[new].to_vec();
        Self { look: to.drawing.look(), replaced, pieces, selection: to.selection.clone() }
    }

    /// Returns the step that leads back.
    pub fn swap_into(self, state: &mut DocumentState) -> Self {
        let Self { look, replaced, pieces, selection } = self;
        let old = state.drawing.pieces();
        let pieces = [&old[..replaced.start], &pieces, &old[replaced.end..]].concat();
        let restored = DocumentState { drawing: Arc::new(Drawing::new(look, pieces)), selection };
        let left = std::mem::replace(state, restored);
        Self::between(state, &left)
    }
}
