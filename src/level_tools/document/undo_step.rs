//! One step of the history. It holds only the run of bumps that differs,
//! so that a long history of a large level stays small.

use std::ops::Range;
use std::sync::Arc;

use super::selection::Selection;
use crate::level::{Bump, Color, Extra, Level, World};

/// All that undoing restores.
#[derive(Clone, Debug)]
pub struct DocumentState {
    pub level: Arc<Level>,
    pub selection: Selection,
}

pub struct UndoStep {
    colors: [Color; 3],
    world: Option<World>,
    replaced: Range<usize>,
    bumps: Vec<Bump>,
    /// All of them, if they differ.
    extras: Option<Vec<Extra>>,
    selection: Selection,
}

impl UndoStep {
    /// What turns `from` into `to`.
    pub fn between(from: &DocumentState, to: &DocumentState) -> Self {
        let old = &from.level.bumps;
        let new = &to.level.bumps;
        let is_same = |(old, new): &(&Bump, &Bump)| old == new;
        let head = old.iter().zip(new).take_while(is_same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(is_same).count();
        Self {
            colors: [to.level.even, to.level.odd, to.level.marble],
            world: to.level.world,
            replaced: head..old.len() - tail,
            bumps: new[head..new.len() - tail].to_vec(),
            extras: (from.level.extras != to.level.extras).then(|| to.level.extras.clone()),
            selection: to.selection.clone(),
        }
    }

    /// Returns the step that leads back.
    pub fn swap_into(self, state: &mut DocumentState) -> Self {
        let Self { colors: [even, odd, marble], world, replaced, bumps, extras, selection } = self;
        let old = &state.level.bumps;
        let bumps = [&old[..replaced.start], &bumps, &old[replaced.end..]].concat();
        let extras = extras.unwrap_or_else(|| state.level.extras.clone());
        let restored =
            DocumentState { level: Arc::new(Level { even, odd, marble, bumps, extras, world }), selection };
        let left = std::mem::replace(state, restored);
        Self::between(state, &left)
    }
}
