//! The times to beat on a level: the best run so far, the author's, and the medals.

use std::sync::Arc;

use crate::race::Time;
use crate::session::race_plan::{Mode, RaceLevel};
use crate::session::{AuthorRun, Session};
use crate::store::ContentKey;
use crate::store::author_runs::SOLVER;
use crate::store::authorship::{self, Authorship};
use crate::store::medals::MedalTimes;
use crate::store::replay::Replay;
use crate::store::settings::Ghost;

pub struct Targets {
    /// Under today's physics.
    pub best_time: Option<Time>,
    /// For the ghost, which an old version's record can be too.
    pub best_run: Option<Arc<Replay>>,
    pub author: AuthorRun,
    /// The finish that the player has set out to beat.
    pub challenge: Option<Arc<Replay>>,
    level: RaceLevel,
    key: ContentKey,
}

/// The runs that an attempt is compared with.
#[derive(Default)]
pub struct Comparison {
    pub for_splits: Option<Arc<Replay>>,
    pub ghost: Option<Arc<Replay>>,
}

impl Targets {
    pub fn new(level: &RaceLevel, mode: &Mode, session: &mut Session) -> Self {
        let table = session.records.of_level(&level.level);
        for notice in &table.notices {
            session.notices.warn(notice);
        }
        let best = table.top().into_iter().next();
        let best_run = best.and_then(|record| record.legs.first()).and_then(|run| {
            session.records.replay(run).inspect_err(|error| session.notices.warn(format!("{error:#}"))).ok()
        });
        let challenge = match mode {
            Mode::Against(run) if run.level.plays_like(&level.level) => Some(Arc::clone(run)),
            _ => None,
        };
        Self {
            challenge,
            best_time: best.filter(|record| !record.has_old_physics()).map(|record| record.time),
            best_run: best_run.map(Arc::new),
            author: AuthorRun::Searching,
            level: level.clone(),
            key: ContentKey::of_level(&level.level),
        }
    }

    pub fn ask_for_author(&mut self, session: &mut Session) {
        if matches!(self.author, AuthorRun::Searching) {
            self.author = session.author_run(self.key, &self.level.entry);
        }
    }

    /// Whose time is to be beaten, as in "Zoë’s", and that time.
    pub fn time_to_beat(&self) -> Option<(String, Time)> {
        let run = self.challenge.as_ref().filter(|run| run.from.is_none())?;
        let whose =
            if run.player == SOLVER { "the solver’s".to_owned() } else { format!("{}’s", run.player) };
        Some((whose, run.time?))
    }

    /// Whether a finish may become the author's run: not where a list or someone else has set the time.
    pub fn is_open_to_author(&self) -> bool {
        let is_taken = matches!(self.author, AuthorRun::Driven(Authorship { is_own: false, .. }));
        !is_taken
            && self.level.entry.medals.author.is_none()
            && authorship::may_have_author(&self.level.level)
    }

    pub fn medals(&self) -> MedalTimes {
        self.author.medals(self.level.entry.medals)
    }

    pub fn comparison(&self, mode: &Mode, ghost: Ghost) -> Comparison {
        let with_ghost =
            |run: Option<&Arc<Replay>>| Comparison { for_splits: run.cloned(), ghost: run.cloned() };
        match mode {
            Mode::Practice | Mode::TestDrive(_) => Comparison::default(),
            _ if self.challenge.is_some() => with_ghost(self.challenge.as_ref()),
            _ if ghost == Ghost::Author => with_ghost(self.author.replay().or(self.best_run.as_ref())),
            _ if ghost == Ghost::Best => with_ghost(self.best_run.as_ref()),
            _ => Comparison { for_splits: self.best_run.clone(), ghost: None },
        }
    }
}
