//! What the tests of views share: levels that are written as their rows.

use std::sync::Arc;

use crate::level::{self, Level};

/// A flat field with these extra rows.
pub fn field_with(rows: &str) -> Arc<Level> {
    level_of(&[], rows)
}

/// Each of `bumps` is a row too.
pub fn level_of(bumps: &[&str], rows: &str) -> Arc<Level> {
    let text = format!("70 150 110\n190 220 170\n255 96 56\n{}\n{}\n{rows}\n", bumps.len(), bumps.join("\n"));
    Arc::new(level::parse(text.as_bytes()).unwrap().level)
}
