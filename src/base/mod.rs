//! What every other module may use: problems with their line and excerpt, seeded dice,
//! names as safe text, and work in slices.

pub mod dice;
pub mod lists;
pub mod names;
pub mod problem;
pub mod slices;
