//! One race against rivals or on a split screen, on its own or of a cup.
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

/// Old names for kinds of marble.
const RIVAL_NAMES: [&str; MAX_RACERS - 1] =
    ["Aggie", "Dotty", "Taw", "Onyx", "Sunburst", "Clearie", "Peewee"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RivalOptions {
    /// More than one are the session's local players.
    pub players: usize,
    pub rivals: usize,
    pub strength: Strength,
    pub collisions: Collisions,
}

impl RivalOptions {
    pub fn is_split_screen(self) -> bool {
        self.players > 1
    }

    /// By seat.
    pub fn entrants(self, session: &Session) -> Vec<Entrant> {
        if self.is_split_screen() {
            let players = &session.local_players;
            let rivals = RIVAL_NAMES.into_iter().zip(players.free_liveries()).take(self.rivals);
            let rivals = rivals.map(|(name, livery)| Entrant::new(name, livery));
            return (0..self.players).map(|seat| players.entrant(seat)).chain(rivals).collect();
        }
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
    /// `None` without rivals.
    planning: Option<Job<Option<rival::RivalPlan>>>,
    plan: Option<Arc<rival::RivalPlan>>,
}

impl Round {
    pub fn new(level: &RaceLevel, options: RivalOptions, draw: u64, session: &Session) -> Self {
        let plan = || Job::start_task(&session.wake, PlanRivals(Arc::clone(&level.level)), |plan| plan);
        let planning = (options.rivals > 0).then(plan);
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

    /// Whether it has all its rivals.
    pub fn is_ready(&self) -> bool {
        self.options.rivals == 0 || self.live.has_rivals()
    }

    /// As soon as their plan is made.
    pub fn seat_rivals(&mut self) {
        if let Some(plan) = self.planning.as_mut().and_then(Job::take).flatten() {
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
    let race =
        Race::on_grid(&level.course, options.players + options.rivals, draw as usize, options.collisions);
    log_event("ready", 0.0);
    LiveRace::group(
        loaded,
        Arc::clone(&level.course),
        race,
        &options.entrants(session),
        options.players,
        session.lens_for_views(options.players),
    )
}
