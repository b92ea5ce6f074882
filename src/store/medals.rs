//! The four medal times of a level.
//! A level list may set any of them, and the rest follow from the author's run, or else the solver's.

use super::author_runs::SOLVER;
use crate::level::list::ListedMedals;
use crate::race::{TIME_LIMIT, Time};

/// Better medals are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
    Author,
}

/// How much slower than the author a medal may be: the lesser of two shares.
struct MedalMargin {
    of_author_time: f64,
    /// Of the time that the author has left, which keeps every medal inside the limit.
    of_time_left: f64,
}

impl Medal {
    pub const BEST_FIRST: [Self; 4] = [Self::Author, Self::Gold, Self::Silver, Self::Bronze];

    pub fn name(self) -> &'static str {
        match self {
            Self::Bronze => "Bronze",
            Self::Silver => "Silver",
            Self::Gold => "Gold",
            Self::Author => "Author",
        }
    }

    /// Gold takes a good line, silver a run without a fall, and bronze allows a fall or two.
    fn derive(self, author: Time) -> Time {
        let margin = match self {
            Self::Author => return author,
            Self::Gold => MedalMargin { of_author_time: 0.15, of_time_left: 0.25 },
            Self::Silver => MedalMargin { of_author_time: 0.45, of_time_left: 0.55 },
            Self::Bronze => MedalMargin { of_author_time: 1.2, of_time_left: 0.92 },
        };
        let left = (TIME_LIMIT.seconds() - author.seconds()).max(0.0);
        let extra = (margin.of_author_time * author.seconds()).min(margin.of_time_left * left);
        let whole_tenths = Time::from_seconds(author.seconds() + extra).millis / 100 * 100;
        Time { millis: whole_tenths }.max(author)
    }
}

/// A time is unknown while neither the list nor the solver has given one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MedalTimes {
    times: [Option<Time>; 4],
    /// No person has set the best medal's time.
    is_solvers: bool,
}

impl MedalTimes {
    /// `run` is the time of the author's run.
    pub fn new(listed: ListedMedals, run: Option<Time>) -> Self {
        let listed = [listed.bronze, listed.silver, listed.gold, listed.author];
        let listed = listed.map(|seconds| seconds.map(Time::from_seconds));
        let author = listed[Medal::Author as usize].or(run);
        let mut times = listed;
        for medal in Medal::BEST_FIRST {
            let index = medal as usize;
            // A derived time gives way to the listed ones on either side, so the order always holds.
            let in_order = |time: Time| {
                let time = listed[index..].iter().flatten().fold(time, |time, &better| time.max(better));
                listed[..index].iter().flatten().fold(time, |time, &lesser| time.min(lesser))
            };
            times[index] = listed[index].or(author.map(|author| in_order(medal.derive(author))));
        }
        Self { times, is_solvers: false }
    }

    #[cfg(feature = "client")]
    pub fn from_solver(listed: ListedMedals, run: Option<Time>) -> Self {
        Self { is_solvers: listed.author.is_none(), ..Self::new(listed, run) }
    }

    pub fn name(&self, medal: Medal) -> &'static str {
        if medal == Medal::Author && self.is_solvers { SOLVER } else { medal.name() }
    }

    pub fn time(&self, medal: Medal) -> Option<Time> {
        self.times[medal as usize]
    }

    /// The best medal that a finishing time equals or beats.
    pub fn earned(&self, time: Time) -> Option<Medal> {
        Medal::BEST_FIRST.into_iter().find(|&medal| self.time(medal).is_some_and(|target| time <= target))
    }

    /// The easiest medal that a best time has yet to earn, with the time for it.
    #[cfg(feature = "client")]
    pub fn next_after(&self, best: Option<Time>) -> Option<(Medal, Time)> {
        let mut known = Medal::BEST_FIRST.into_iter().filter_map(|medal| Some((medal, self.time(medal)?)));
        known.rfind(|&(_, time)| best.is_none_or(|best| best > time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds(listed: ListedMedals, solver: Option<f64>) -> [Option<f64>; 4] {
        let times = MedalTimes::new(listed, solver.map(Time::from_seconds));
        Medal::BEST_FIRST.map(|medal| times.time(medal).map(Time::seconds))
    }

    #[test]
    fn derived_times_are_in_order_and_inside_the_limit() {
        assert_eq!(seconds(ListedMedals::default(), Some(17.0)), [17.0, 19.5, 24.6, 37.4].map(Some));
        assert_eq!(seconds(ListedMedals::default(), Some(32.0)), [32.0, 35.2, 39.1, 43.9].map(Some));
        for millis in (1..45_000).step_by(37) {
            let times = seconds(ListedMedals::default(), Some(f64::from(millis) / 1000.0));
            assert!(times.is_sorted() && times[3] < Some(45.0), "{times:?}");
        }
    }

    #[test]
    fn the_list_has_the_last_word() {
        let listed = ListedMedals { silver: Some(18.0), ..ListedMedals::default() };
        assert_eq!(seconds(listed, None), [None, None, Some(18.0), None]);
        assert_eq!(seconds(listed, Some(17.0)), [17.0, 18.0, 18.0, 37.4].map(Some));
    }

    #[test]
    fn equalling_a_time_earns_its_medal() {
        let times = MedalTimes::new(ListedMedals::default(), Some(Time { millis: 17_000 }));
        let earned = [17_000, 17_001, 24_600, 37_400, 37_401].map(|millis| times.earned(Time { millis }));
        assert_eq!(
            earned,
            [Some(Medal::Author), Some(Medal::Gold), Some(Medal::Silver), Some(Medal::Bronze), None]
        );
    }
}
