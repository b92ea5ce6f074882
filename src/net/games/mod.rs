//! The games as a server runs them, each behind [`RoomGame`].

mod party;
mod race;

use super::policy::Policy;
use super::room::RoomGame;
use super::{GameKind, Playlist};
use party::{PartySetup, RoomParty};
use race::RoomRaces;

/// With the options that a room begins with.
pub fn open(kind: GameKind, policy: &Policy, first_levels: &Playlist) -> Box<dyn RoomGame> {
    match kind {
        GameKind::Race => Box::new(RoomRaces::new(first_levels.clone(), policy.levels.is_none())),
        GameKind::Maze => Box::new(RoomParty::new(PartySetup::Maze(Default::default()), policy.seed)),
        GameKind::Seek => Box::new(RoomParty::new(PartySetup::Seek(Default::default()), policy.seed)),
    }
}
