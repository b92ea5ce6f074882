//! `seek`: opens Hide'n Seek or its sight lab,
//! or has computer friends play many games without a window, to show the odds.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::anyhow;
use clap::ValueEnum;
use serde_json::json;

use super::values;
use crate::party::seek::friend::{Friend, Tactics};
use crate::party::seek::game::SeekGame;
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::party::seek::view::SeekOutcome;
use crate::store::maps::MapChoice;

#[derive(clap::Args)]
pub struct Args {
    /// A map's text file, 1 to 3 for a built-in map, or `forest`
    map: Option<PathBuf>,
    /// How many campers there are
    #[arg(long, value_name = "1..4", default_value_t = 3, allow_negative_numbers = true,
        value_parser = clap::value_parser!(u8).range(1..=MAX_CAMPERS as i64))]
    campers: u8,
    /// Fixes the forest, the throws and the Bear's wandering
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Have computers play this many games without a window, by default in forests, and count the outcomes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), allow_negative_numbers = true)]
    games: Option<u32>,
    /// How they play
    #[arg(long, value_enum, default_value = "cover", requires = "games")]
    tactics: TacticsName,
    /// Print the outcomes as one JSON object
    #[arg(long, requires = "games")]
    json: bool,
    /// Open the line-of-sight lab
    #[cfg(feature = "client")]
    #[arg(long, conflicts_with = "games")]
    lab: bool,
    #[cfg(feature = "client")]
    #[command(flatten)]
    pub window: super::window_flags::WindowFlags,
}

impl Args {
    pub fn opens_game(&self) -> bool {
        self.games.is_none()
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum TacticsName {
    /// Hit, hide and take turns as bait
    Cover,
    /// Stand and fight
    Stand,
}

pub fn run(args: Args, data_dir: Option<&Path>) -> anyhow::Result<ExitCode> {
    match args.games {
        Some(games) => simulate(&args, games),
        None => open(args, data_dir),
    }
}

#[cfg(feature = "client")]
fn open(args: Args, data_dir: Option<&Path>) -> anyhow::Result<ExitCode> {
    use crate::screens::Route;
    use crate::screens::seek::{NamedMap, SeekOptions, SeekRoute};

    let load = |name: &Path| {
        NamedMap::load(&MapChoice::named(name), args.seed)
            .map_err(|refusal| anyhow!(refusal.problem.render(refusal.file)))
    };
    let options = SeekOptions {
        map: args.map.as_deref().map(load).transpose()?,
        campers: args.campers.into(),
        seed: args.seed,
    };
    let route = if args.lab { SeekRoute::Lab(options) } else { SeekRoute::Setup(options) };
    super::play::open_window(args.window, crate::store::Folders::new(data_dir)?, Some(Route::Seek(route)))
}

#[cfg(not(feature = "client"))]
fn open(_: Args, _: Option<&Path>) -> anyhow::Result<ExitCode> {
    anyhow::bail!("this build has no window: add --games N to have computers play")
}

fn simulate(args: &Args, games: u32) -> anyhow::Result<ExitCode> {
    let choice = args.map.as_deref().map_or(MapChoice::Forest, MapChoice::named);
    let tactics = match args.tactics {
        TacticsName::Cover => Tactics::Cover,
        TacticsName::Stand => Tactics::Stand,
    };
    let mut won = 0;
    let mut lost = 0;
    let mut drawn = 0;
    let mut rounds = 0.0;
    for seed in (0..games).map(|game| args.seed.unwrap_or(0).wrapping_add(game.into())) {
        let game = choice.load(seed).and_then(|map| SeekGame::new(map, args.campers.into(), seed));
        let mut game = game.map_err(|problem| anyhow!(problem.render(choice.origin())))?;
        match Friend::new(tactics).finish(&mut game) {
            SeekOutcome::DrivenOff => won += 1_u32,
            SeekOutcome::AllDown => lost += 1_u32,
            SeekOutcome::Draw => drawn += 1_u32,
        }
        rounds += f64::from(game.view().round);
    }
    let rounds = rounds / f64::from(games);
    if args.json {
        writeln!(
            io::stdout(),
            "{}",
            json!({"won": won, "lost": lost, "drawn": drawn, "mean_rounds": rounds})
        )?;
    } else {
        writeln!(io::stdout(), "{won} won, {lost} lost, {drawn} drawn; {rounds:.1} rounds a game")?;
    }
    Ok(ExitCode::SUCCESS)
}
