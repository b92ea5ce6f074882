//! The parts that a level in a cup's style is made of. Lengths are in units.
//! The line of each begins and ends on open, level ground, heading up the course.

pub mod control;
pub mod gravity;
pub mod motion;
pub mod surface;

pub type Part = fn(&mut super::sketch::Sketch);
