//! What a new best time has brought the player in the Tour.

use super::Session;
use crate::level::Level;
use crate::race::Time;
use crate::store::designs::Design;
use crate::store::standing::{LevelStanding, Stop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TourGain {
    pub new_medals: usize,
    /// In the whole Tour, with the new ones.
    pub medals: usize,
}

impl TourGain {
    /// Once the record is saved. `None` unless the level is of the Tour and now has more medals.
    pub fn of(level: &Level, previous_best: Option<Time>, session: &mut Session) -> Option<Self> {
        let stop = Stop::all().find(|stop| stop.built_in().level.plays_like(level))?;
        let standing = session.tour_standing();
        let now = standing.at(stop);
        let before = LevelStanding { best: previous_best, ..*now };
        let new_medals = now.medal_count().saturating_sub(before.medal_count());
        (new_medals > 0).then(|| Self { new_medals, medals: standing.medal_count() })
    }

    pub fn new_design(self) -> Option<Design> {
        Design::next_after(self.medals - self.new_medals)
            .filter(|design| design.medals_needed() <= self.medals)
    }
}
