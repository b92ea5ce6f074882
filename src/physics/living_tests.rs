//! The marble on discs and on ground that moves.
