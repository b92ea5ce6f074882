//! Hide'n Seek as a player sees and hears it. All that is drawn of a game comes from the party's `View`.

pub mod board;
mod camera;
pub mod effects;
pub mod figures;
mod glade;
pub mod preview;
mod scenery;
