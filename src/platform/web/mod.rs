//! The browser, through the modules in `web/game/`. The other files here stand in for the desktop's of their names.

pub mod failure;
pub mod page;
pub mod socket;
pub mod sound;
pub(super) mod stored;
pub mod worker;
