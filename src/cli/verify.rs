//! `verify`: simulates a replay's inputs again,
//! and says whether they give the run that it shows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use crate::base::names::shown;
use crate::base::problem::RefusedFile;
use crate::race::Time;
use crate::store::ContentKey;
use crate::store::replay::Replay;
use crate::store::share::{self, Shared};

#[derive(clap::Args)]
pub struct Args {
    /// The .replay file, or a code with a run
    #[arg(value_name = "FILE.replay")]
    replay: PathBuf,
    /// Print the outcome as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (name, verified) = match share::open(&args.replay) {
        Some(opened) => (share::label(&args.replay), run_of(opened)),
        None => (shown(&args.replay), Replay::read_verified(&args.replay).map_err(|error| error.to_string())),
    };
    let mut out = io::stdout();
    match &verified {
        Ok(replay) if args.json => {
            let report = json!({
                "valid": true,
                "time": replay.time.map(Time::seconds),
                "falls": replay.trajectory.falls(),
                "name": replay.player,
                "level": replay.level_name,
                "level_key": ContentKey::of_level(&replay.level).to_string(),
                "checksum": format!("{:016x}", replay.checksum()),
                "from": replay.from.map(|from| from.to_array()),
            });
            writeln!(out, "{report}")?;
        }
        Ok(replay) => writeln!(out, "valid: {}", summary(replay))?,
        Err(error) => {
            log::error!("{name}: {error}");
            if args.json {
                writeln!(out, "{}", json!({"valid": false, "time": null, "error": error}))?;
            }
        }
    }
    Ok(if verified.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Opening a code has verified its runs.
fn run_of(opened: Result<Shared, RefusedFile>) -> Result<Replay, String> {
    let shared = opened.map_err(|refusal| refusal.problem.message)?;
    let run = shared.main_run().ok_or(shared.warning.unwrap_or("this code holds a level, and no run"))?;
    Ok(Replay::clone(run))
}

fn summary(replay: &Replay) -> String {
    let Replay { player, level_name, .. } = replay;
    let outcome = match replay.time {
        Some(time) => format!("finishes {level_name} in {time} s"),
        None => format!("does not finish {level_name}"),
    };
    let from = replay.from.map(|from| format!(", from ({}, {}) and not from the start", from.x, from.y));
    format!("{player} {outcome}{}; falls: {}", from.unwrap_or_default(), replay.trajectory.falls())
}
