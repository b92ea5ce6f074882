//! A room's levels: each within the limits of a file, made ready to race once, and shared by all who race it.

use std::sync::{Arc, OnceLock, Weak};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::level_data::LevelData;
use super::limits::{MAX_LEVELS, MAX_MESSAGE_BYTES};
use crate::base::names;
use crate::level::{Level, built_in};
use crate::race::Course;
use crate::race::rival::RivalPlan;

#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "LevelData", try_from = "LevelData")]
pub struct NetLevel(Arc<Contents>);

struct Contents {
    name: String,
    level: Arc<Level>,
    course: Course,
    plan: OnceLock<Arc<RivalPlan>>,
}

/// The making of a level's plan for rivals. It is skipped if no room has the level any more.
pub struct PlanJob(Weak<Contents>);

impl NetLevel {
    pub fn new(name: &str, level: Arc<Level>) -> anyhow::Result<Self> {
        let name = names::title(name);
        level.check_limits().map_err(|violation| anyhow!("{name}: {}", violation.problem))?;
        let course = Course::new(&level).context(name.clone())?;
        Ok(Self(Arc::new(Contents { name, level, course, plan: OnceLock::new() })))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.0.level
    }

    pub fn course(&self) -> &Course {
        &self.0.course
    }

    /// What computer players drive by. The first call makes it, which is too slow for a thread that races.
    pub fn plan(&self) -> &Arc<RivalPlan> {
        self.0.plan.get_or_init(|| Arc::new(RivalPlan::new(self.course())))
    }

    pub fn plan_if_made(&self) -> Option<&Arc<RivalPlan>> {
        self.0.plan.get()
    }

    pub fn plan_job(&self) -> PlanJob {
        PlanJob(Arc::downgrade(&self.0))
    }
}

impl PlanJob {
    pub fn run(self) {
        if let Some(contents) = self.0.upgrade() {
            NetLevel(contents).plan();
        }
    }
}

/// The levels that a room races in turn: at least one, and few enough to fit in a message.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<LevelData>")]
pub struct Playlist(Vec<NetLevel>);

impl Playlist {
    pub fn new(net_levels: Vec<NetLevel>) -> anyhow::Result<Self> {
        check_length(net_levels.len())?;
        let bytes = postcard::to_stdvec(&net_levels)?.len();
        ensure!(
            bytes < MAX_MESSAGE_BYTES,
            "these levels come to {} kB, over the limit of {} kB for a room",
            bytes >> 10,
            MAX_MESSAGE_BYTES >> 10
        );
        Ok(Self(net_levels))
    }

    /// Too many levels are refused before any is loaded.
    pub(super) fn load(
        levels: impl ExactSizeIterator<Item = anyhow::Result<NetLevel>>,
    ) -> anyhow::Result<Self> {
        check_length(levels.len())?;
        levels.collect::<Result<_, _>>().map(Self)
    }

    pub fn built_in() -> Self {
        let net_level = |each: &built_in::BuiltIn| {
            NetLevel::new(&each.listed.name, Arc::clone(&each.level)).expect("a built-in level is valid")
        };
        Self(built_in::levels().iter().map(net_level).collect())
    }

    pub fn levels(&self) -> &[NetLevel] {
        &self.0
    }
}

fn check_length(levels: usize) -> anyhow::Result<()> {
    ensure!((1..=MAX_LEVELS).contains(&levels), "a room takes 1 to {MAX_LEVELS} levels, not {levels}");
    Ok(())
}
