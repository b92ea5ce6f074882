//! One race against rivals, on its own or of a cup.
//! The rivals' plan is made in the background, and kept when the same level is raced again.

use std::sync::Arc;

use crate::base::names;
use crate::level_tools::tasks::PlanRivals;
use crate::platform::job::Job;
use crate::race::rival::{self, Rival, Strength};
use crate::race::{Collisions, MAX_RACERS, Race};
use crate::session::Session;
use crate::session::race_plan::RaceLevel;
use crate::view::source::LiveRace;
use crate::view::{Entrant, LoadedLevel, log_event};

const PLAYERS: usize = 1;
/// Old names for kinds of marble.
const RIVAL_NAMES: [&str; MAX_RACERS - 1] =
    ["Aggie", "Dotty", "Taw", "Onyx", "Sunburst", "Clearie", "Peewee"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RivalOptions {
    pub rivals: usize,
    pub strength: Strength,
    pub collisions: Collisions,
}

impl RivalOptions {
    /// By seat.
    pub fn entrants(self, session: &Session) -> Vec<Entrant> {
        let player = session.settings.player_name.as_deref().unwrap_or(names::DEFAULT_PLAYER);
        let names = std::iter::once(player).chain(RIVAL_NAMES).take(1 + self.rivals);
        let mut entrants = Vec::from_iter(names.enumerate().map(|(seat, name)| Entrant::new(name, seat)));
        entrants[0] = entrants[0].clone().with_design(session.settings.marble);
        entrants
    }
}

pub struct Round {
    pub level: RaceLevel,
    pub live: LiveRace,
    options: RivalOptions,
    /// Decides the places on the grid and the rivals' lines.
    draw: u64,
    loaded: LoadedLevel,
    planning: Job<Option<rival::RivalPlan>>,
    plan: Option<Arc<rival::RivalPlan>>,
}

impl Round {
    pub fn new(level: &RaceLevel, options: RivalOptions, draw: u64, session: &Session) -> Self {
        let planning = Job::start_task(&session.wake, PlanRivals(Arc::clone(&level.level)), |plan| plan);
        let loaded = LoadedLevel::new(Arc::clone(&level.level));
        let live = line_up(level, &loaded, options, draw, session);
        Self { level: level.clone(), live, options, draw, loaded, planning, plan: None }
    }

    /// With the same options, with the next draw.
    pub fn begin_next(&mut self, level: &RaceLevel, session: &Session) {
        self.draw += 1;
        if level.level == self.level.level {
            self.level = level.clone();
            self.live = line_up(level, &self.loaded, self.options, self.draw, session);
        } else {
            *self = Self::new(level, self.options, self.draw, session);
        }
    }

    /// As soon as their plan is made.
    pub fn seat_rivals(&mut self) {
        if let Some(plan) = self.planning.take().flatten() {
            self.plan = Some(Arc::new(plan));
        }
        if let Some(plan) = &self.plan
            && !self.live.has_rivals()
        {
            // One more than the seats, so that a rival's line differs from race to race.
            let seeds = (self.draw * (MAX_RACERS as u64 + 1)..).take(self.options.rivals);
            let rivals = seeds.map(|seed| Rival::new(Arc::clone(plan), self.options.strength, seed));
            self.live.seat_rivals(rivals.collect());
        }
    }
}

fn line_up(
    level: &RaceLevel,
    loaded: &LoadedLevel,
    options: RivalOptions,
    draw: u64,
    session: &Session,
) -> LiveRace {
    let race = Race::on_grid(&level.course, PLAYERS + options.rivals, draw as usize, options.collisions);
    log_event("ready", 0.0);
    LiveRace::group(
        loaded,
        Arc::clone(&level.course),
        race,
        &options.entrants(session),
        PLAYERS,
        session.lens(),
    )
}
