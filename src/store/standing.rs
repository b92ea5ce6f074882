//! How far the player has come in the Tour. It is worked out from the records, so it cannot disagree with them.

use std::sync::Arc;

use super::ContentKey;
use super::medals::{Medal, MedalTimes};
use super::records::{RecordTable, Records};
use crate::level::built_in::{self, BuiltIn};
use crate::level::tour::{self, Cup};
use crate::race::Time;

/// As a target, a level that was never finished counts as this many seconds away.
/// So the player is led on through the Tour, unless a medal is nearly theirs.
const UNFINISHED_GAP: f64 = 1.0;

/// A level's place in the Tour, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stop {
    pub cup: usize,
    pub level: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct LevelStanding {
    pub best: Option<Time>,
    pub medals: MedalTimes,
}

pub struct CupStanding {
    pub key: ContentKey,
    pub best_total: Option<Time>,
    pub levels: Vec<LevelStanding>,
}

pub struct TourStanding {
    pub cups: Vec<CupStanding>,
    /// Files that were damaged, unreadable or too new, for the player to be told.
    pub notices: Vec<String>,
}

/// A medal to go for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub stop: Stop,
    pub medal: Medal,
    pub time: Time,
    /// The seconds that the best time is short of it.
    pub gap: Option<f64>,
}

impl Stop {
    /// In the order of the Tour.
    pub fn all() -> impl Iterator<Item = Self> {
        let stops_of =
            |(cup, its): (usize, &Cup)| (0..its.levels.len()).map(move |level| Self { cup, level });
        tour::cups().iter().enumerate().flat_map(stops_of)
    }

    /// Its level's place among [`built_in::all`].
    pub fn built_in_index(self) -> usize {
        built_in::levels().len() + Self::all().take_while(|&stop| stop != self).count()
    }

    pub fn built_in(self) -> &'static BuiltIn {
        &tour::cups()[self.cup].levels[self.level]
    }
}

impl LevelStanding {
    pub fn medal(&self) -> Option<Medal> {
        self.medals.earned(self.best?)
    }

    /// A medal brings all the lesser ones with it.
    pub fn medal_count(&self) -> usize {
        Medal::BEST_FIRST.into_iter().filter(|&medal| Some(medal) <= self.medal()).count()
    }
}

impl TourStanding {
    pub fn read(records: &Records) -> Self {
        let mut notices = Vec::new();
        let cups = tour::cups().iter().map(|cup| read_cup(cup, records, &mut notices)).collect();
        Self { cups, notices }
    }

    pub fn at(&self, stop: Stop) -> &LevelStanding {
        &self.cups[stop.cup].levels[stop.level]
    }

    pub fn medal_count(&self) -> usize {
        Stop::all().map(|stop| self.at(stop).medal_count()).sum()
    }

    pub fn medals_on_offer(&self) -> usize {
        Stop::all().count() * Medal::BEST_FIRST.len()
    }

    /// The medal that is the least time away, or the earliest of several. `None` once all are won.
    pub fn next_target(&self) -> Option<Target> {
        let target_at = |stop| {
            let LevelStanding { best, medals } = *self.at(stop);
            let (medal, time) = medals.next_after(best)?;
            Some(Target { stop, medal, time, gap: best.map(|best| best.seconds() - time.seconds()) })
        };
        let distance = |target: &Target| target.gap.unwrap_or(UNFINISHED_GAP);
        Stop::all().filter_map(target_at).min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

fn read_cup(cup: &Cup, records: &Records, notices: &mut Vec<String>) -> CupStanding {
    let mut best_of = |table: RecordTable| {
        let best = table.best().map(|record| record.time);
        notices.extend(table.notices);
        best
    };
    let levels = || cup.levels.iter().map(|each| Arc::as_ref(&each.level));
    let best_total = best_of(records.of_set(levels()));
    let standing = |each: &BuiltIn| LevelStanding {
        best: best_of(records.of_level(&each.level)),
        medals: MedalTimes::new(each.listed.medals, None),
    };
    CupStanding {
        key: ContentKey::of_set(levels()),
        best_total,
        levels: cup.levels.iter().map(standing).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::list::ListedMedals;

    /// Every level has medals at 40, 30, 25 and 20 s. The first have these times, and the rest the author's.
    fn with_best_times(seconds: &[Option<f64>]) -> TourStanding {
        let listed =
            ListedMedals { bronze: Some(40.0), silver: Some(30.0), gold: Some(25.0), author: Some(20.0) };
        let mut best_times = seconds.iter().copied().chain(std::iter::repeat(Some(20.0)));
        let level = |best: Option<f64>| LevelStanding {
            best: best.map(Time::from_seconds),
            medals: MedalTimes::new(listed, None),
        };
        let cup = |cup: &Cup| CupStanding {
            key: ContentKey::of_set([]),
            best_total: None,
            levels: best_times.by_ref().take(cup.levels.len()).map(level).collect(),
        };
        TourStanding { cups: tour::cups().iter().map(cup).collect(), notices: Vec::new() }
    }

    fn target(seconds: &[Option<f64>]) -> Option<(usize, Medal)> {
        with_best_times(seconds).next_target().map(|target| (target.stop.level, target.medal))
    }

    #[test]
    fn a_medal_counts_with_the_lesser_ones() {
        let standing = with_best_times(&[None, Some(44.0), Some(40.0), Some(24.0), Some(19.0)]);
        assert_eq!(standing.medals_on_offer(), 20 * tour::cups().len());
        assert_eq!(standing.medals_on_offer() - standing.medal_count(), 4 + 4 + 3 + 1);
    }

    #[test]
    fn the_target_is_a_near_miss_or_else_the_next_new_level() {
        assert_eq!(target(&[None, None]), Some((0, Medal::Bronze)));
        assert_eq!(target(&[Some(33.0), None, None]), Some((1, Medal::Bronze)));
        assert_eq!(target(&[Some(33.0), None, Some(25.4)]), Some((2, Medal::Gold)));
        assert_eq!(target(&[Some(33.0), Some(20.0), Some(22.0)]), Some((2, Medal::Author)));
        assert_eq!(target(&[Some(20.0)]), None);
    }
}
