//! A level as its author sees it: a list of pieces, of which a shape stands for many bumps.

mod piece;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use crate::level::limits::Row;
use crate::level::{Color, Level, World};
pub use piece::{Loose, Measure, Piece, extra_name};
pub use text::{has_authors_text, pieces_from_text, pieces_to_text};

/// What makes no difference to the marble.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The even squares, the odd ones and the marble.
    pub colors: [Color; 3],
    pub world: Option<World>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pieces: Vec<Piece>,
    /// What they come to, with bumps and extras each in the pieces' order.
    level: Arc<Level>,
}

impl From<Level> for Drawing {
    /// Without shapes.
    fn from(level: Level) -> Self {
        let bumps = level.bumps.iter().copied().map(Piece::Bump);
        let pieces = bumps.chain(level.extras.iter().copied().map(Piece::Extra)).collect();
        Self { pieces, level: Arc::new(level) }
    }
}

impl Drawing {
    pub fn new(Look { colors: [even, odd, marble], world }: Look, pieces: Vec<Piece>) -> Self {
        let mut level = Level { even, odd, marble, bumps: Vec::new(), extras: Vec::new(), world };
        for piece in &pieces {
            match piece {
                Piece::Extra(extra) => level.extras.push(*extra),
                _ => level.bumps.extend_from_slice(piece.bumps()),
            }
        }
        Self { pieces, level: Arc::new(level) }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn look(&self) -> Look {
        let Level { even, odd, marble, world, .. } = *self.level;
        Look { colors: [even, odd, marble], world }
    }

    /// The index of the piece that a row of the level comes from.
    pub fn piece_of(&self, row: Row) -> Option<usize> {
        let mut rows_so_far = 0;
        self.pieces.iter().position(|piece| {
            let (index, rows) = match row {
                Row::Bump(index) => (index, piece.bumps().len()),
                Row::Extra(index) => (index, usize::from(matches!(piece, Piece::Extra(_)))),
            };
            rows_so_far += rows;
            index < rows_so_far
        })
    }
}
