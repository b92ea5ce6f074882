//! A level as it is sent: its name and its numbers.
//! One that arrives has passed the same limits as a file, or the message that held it is refused.

use std::sync::{Arc, OnceLock, Weak};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::limits::{MAX_LEVELS, MAX_MESSAGE_BYTES};
use crate::base::names;
use crate::level::{Bump, Color, Level, built_in};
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

    #[cfg(feature = "client")]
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

#[derive(Serialize, Deserialize)]
struct LevelData {
    name: String,
    colors: [[u8; 3]; 3],
    bumps: Vec<[f64; 4]>,
}

impl From<NetLevel> for LevelData {
    fn from(net_level: NetLevel) -> Self {
        let Level { even, odd, marble, bumps, extras: _ } = &*net_level.0.level;
        Self {
            name: net_level.0.name.clone(),
            colors: [even.0, odd.0, marble.0],
            bumps: bumps.iter().map(|bump| [bump.x, bump.y, bump.radius, bump.height]).collect(),
        }
    }
}

impl TryFrom<LevelData> for NetLevel {
    type Error = anyhow::Error;

    fn try_from(LevelData { name, colors, bumps }: LevelData) -> anyhow::Result<Self> {
        let [even, odd, marble] = colors.map(Color);
        let bumps = bumps.into_iter().map(|[x, y, radius, height]| Bump { x, y, radius, height }).collect();
        Self::new(&name, Arc::new(Level { even, odd, marble, bumps, extras: Vec::new() }))
    }
}

impl TryFrom<Vec<LevelData>> for Playlist {
    type Error = anyhow::Error;

    fn try_from(levels: Vec<LevelData>) -> anyhow::Result<Self> {
        check_length(levels.len())?;
        levels.into_iter().map(NetLevel::try_from).collect::<Result<_, _>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::limits::MAX_BUMPS;
    use crate::net::protocol::{Request, decode, encode};

    fn sent(levels: usize, bumps: Vec<[f64; 4]>) -> Option<Playlist> {
        let level = |_| LevelData { name: "Up\x1b[2J".into(), colors: [[9; 3]; 3], bumps: bumps.clone() };
        postcard::from_bytes(&encode(&(0..levels).map(level).collect::<Vec<_>>())).ok()
    }

    #[test]
    fn a_level_arrives_bit_for_bit_and_its_name_as_text() {
        let arrived = sent(1, vec![[0.1, -1e-9, 77.7, -300.3]]).unwrap();
        assert_eq!(arrived.0[0].0.level.bumps, [Bump { x: 0.1, y: -1e-9, radius: 77.7, height: -300.3 }]);
        assert_eq!(arrived.0[0].name(), "Up\u{fffd}[2J");
    }

    #[test]
    fn what_a_file_may_not_hold_does_not_arrive() {
        let hill = [0.0, 0.0, 50.0, -10.0];
        let start_in_a_hole = [0.0, -5900.0, 5000.0, 900.0];
        for bump in [[f64::NAN, 0.0, 50.0, 1.0], [0.0, 0.0, 0.5, 1.0], [0.0, 0.0, 9.0, 1e9], start_in_a_hole]
        {
            assert!(sent(1, vec![bump]).is_none(), "{bump:?}");
        }
        assert!(sent(1, vec![hill; 257]).is_none());
        assert!(sent(0, vec![hill]).is_none() && sent(MAX_LEVELS + 1, vec![hill]).is_none());
    }

    #[test]
    fn the_largest_level_fits_in_a_message_and_two_of_them_are_refused_by_name() {
        let bumps = (0..MAX_BUMPS).map(|index| [0.0, index as f64 / 2.0 - 5000.0, 2.0, -1.0]).collect();
        let largest = sent(1, bumps).unwrap();
        assert!(decode::<Request>(&encode(&Request::Levels(largest.clone()))).is_some());
        let refusal = Playlist::new(vec![largest.0[0].clone(); 2]).err().unwrap();
        assert!(refusal.to_string().contains("over the limit of 768 kB"), "{refusal}");
    }
}
