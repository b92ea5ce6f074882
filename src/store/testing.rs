//! What the store's tests share:
//! folders that vanish afterwards, and real runs of small levels.

use std::iter::{repeat, repeat_n};
use std::sync::Arc;

use tempfile::TempDir;

use super::Folders;
use super::replay::{Replay, ReplaySetup};
use crate::level::{Bump, Color, Level};
use crate::physics::Push;
use crate::race::{Command, Course};

pub struct Scratch {
    pub root: TempDir,
    pub folders: Folders,
}

impl Scratch {
    pub fn new() -> Self {
        let root = tempfile::Builder::new().prefix("мрамор 石 ").tempdir().unwrap();
        Self { folders: Folders::new(Some(root.path())).unwrap(), root }
    }
}

/// A gentle hill on the way to the finish; each variant is another level.
pub fn level(variant: u8) -> Arc<Level> {
    let hill = Bump { x: 0.0, y: f64::from(variant), radius: 200.0, height: -30.0 };
    let [even, odd, marble] = [[40, 110, 200], [235, 235, 225], [230, 50, 40]].map(Color);
    Arc::new(Level { even, odd, marble, bumps: vec![hill], extras: Vec::new(), world: None })
}

/// The first of those levels, with these rows of extras.
pub fn level_with(rows: &str) -> Arc<Level> {
    Arc::new(crate::level::parse((level(0).to_dat() + rows).as_bytes()).unwrap().level)
}

pub fn up() -> Command {
    Push::new(0.0, 1.0).into()
}

pub fn replay_of(level: &Arc<Level>, commands: impl IntoIterator<Item = Command>) -> Replay {
    let setup = ReplaySetup { level: level.clone(), level_name: "Hill", player: "Player", from: None };
    Replay::record(setup, &Course::new(level).unwrap(), commands)
}

/// A finishing run that first waits this many ticks.
pub fn run(level: &Arc<Level>, wait: usize) -> Replay {
    replay_of(level, repeat_n(Command::default(), wait).chain(repeat(up())))
}
