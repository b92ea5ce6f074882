//! `maze`: opens the window on Magic Maze,
//! or has computers play it without one and counts their wins.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::ProgressIterator;

use super::{Global, values};
use crate::party::maze::{self, MAX_SEATS, Options, PlayedBy, Size, Skill};

/// Odd and large, so that neighbouring seeds share no games.
const SEED_SPACING: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(clap::Args)]
pub struct Args {
    /// Who takes each of up to four seats, in the order of play
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = seat())]
    players: Vec<PlayedBy>,
    /// Have computers play this many games without a window (classic and expert, if none are named)
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The same seed deals the same boards
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::seed)]
    seed: Option<u64>,
    /// Tiles along each side
    #[arg(long, value_name = "TILES", default_value = "7")]
    board: Size,
    /// Deal twice as many corners
    #[arg(long)]
    more_corners: bool,
    /// Forbid pushing the same line the same way twice running
    #[arg(long)]
    ban_repeats: bool,
    /// Print the wins as JSON
    #[arg(long, requires = "games")]
    json: bool,
    #[cfg(feature = "client")]
    #[command(flatten)]
    pub window: super::window_flags::WindowFlags,
}

impl Args {
    pub fn opens_game(&self) -> bool {
        self.games.is_none()
    }
}

fn seat() -> impl TypedValueParser<Value = PlayedBy> {
    PossibleValuesParser::new(PlayedBy::ALL.map(PlayedBy::name)).try_map(|name| {
        PlayedBy::ALL.into_iter().find(|seat| seat.name().eq_ignore_ascii_case(&name)).ok_or("unknown")
    })
}

pub(super) fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    if args.players.len() > MAX_SEATS {
        return wrong_usage(&format!(
            "--players names {}, and there are {MAX_SEATS} seats",
            args.players.len()
        ));
    }
    let options =
        Options { size: args.board, more_corners: args.more_corners, bans_repeats: args.ban_repeats };
    match args.games {
        Some(games) => count_wins(&args, options, games),
        None => open_window(args, options, global),
    }
}

fn count_wins(args: &Args, options: Options, games: u32) -> anyhow::Result<ExitCode> {
    let skills: Vec<Skill> = match args.players.iter().map(|seat| seat.skill()).collect() {
        _ if args.players.is_empty() => vec![Skill::Classic, Skill::Expert],
        Some(skills) => skills,
        None => return wrong_usage("--games is for computers alone: take `human` out of --players"),
    };
    let first_seed = args.seed.unwrap_or(0).wrapping_mul(SEED_SPACING);
    let mut wins = vec![0_u32; skills.len()];
    for game in (0..games).progress() {
        wins[maze::play_out(options, &skills, first_seed.wrapping_add(game.into()))?.turn] += 1;
    }
    let mut out = io::stdout().lock();
    if args.json {
        writeln!(out, "{}", serde_json::json!({ "wins": wins }))?;
    } else {
        for (seat, (&skill, wins)) in (1..).zip(skills.iter().zip(wins)) {
            writeln!(out, "seat {seat}  {:7}  won {wins} of {games}", PlayedBy::Computer(skill).name())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(feature = "client")]
fn open_window(args: Args, options: Options, global: &Global) -> anyhow::Result<ExitCode> {
    use crate::screens::{Route, maze::MazeSetup};

    let setup = MazeSetup::new(&args.players, options, args.seed);
    let folders = crate::store::Folders::new(global.data_dir.as_deref())?;
    super::play::open_window(args.window, folders, Some(Route::Maze(setup)))
}

#[cfg(not(feature = "client"))]
fn open_window(_: Args, _: Options, _: &Global) -> anyhow::Result<ExitCode> {
    wrong_usage("this build has no window: add --games N")
}

fn wrong_usage(message: &str) -> anyhow::Result<ExitCode> {
    clap::Error::raw(ErrorKind::ValueValidation, format!("{message}\n")).print()?;
    Ok(ExitCode::from(2))
}
