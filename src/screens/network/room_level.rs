//! The room's level, which is loaded in the background.

use crate::net::NetLevel;
use crate::platform::job::Job;
use crate::session::Session;
use crate::view::LoadedLevel;

pub struct RoomLevel {
    making: Job<LoadedLevel>,
    loaded: Option<LoadedLevel>,
    is_confirmed: bool,
}

impl RoomLevel {
    pub fn new(net_level: &NetLevel, session: &Session) -> Self {
        let level = session.catalog.with_listed_world(net_level.level());
        let making = Job::start(&session.wake, || LoadedLevel::new(level));
        Self { making, loaded: None, is_confirmed: false }
    }

    /// True once, when the server is to be told that it is loaded.
    pub fn confirm(&mut self) -> bool {
        self.loaded = self.loaded.take().or_else(|| self.making.take());
        self.loaded.is_some() && !std::mem::replace(&mut self.is_confirmed, true)
    }

    /// Waits for it, if need be.
    pub fn loaded(&mut self) -> Option<LoadedLevel> {
        self.loaded = self.loaded.take().or_else(|| self.making.wait());
        self.loaded.clone()
    }
}
