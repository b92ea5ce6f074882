//! `verify`: simulates a replay's inputs again,
//! and says whether they give the run that it shows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use crate::base::names::shown;
use crate::race::Time;
use crate::store::ContentKey;
use crate::store::replay::Replay;

#[derive(clap::Args)]
pub struct Args {
    /// The .replay file
    #[arg(value_name = "FILE.replay")]
    replay: PathBuf,
    /// Print the outcome as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let verified = Replay::read(&args.replay).and_then(|replay| replay.verify().map(|()| replay));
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
                "from": replay.from.map(|from| from.to_array()),
            });
            writeln!(out, "{report}")?;
        }
        Ok(replay) => writeln!(out, "valid: {}", summary(replay))?,
        Err(error) => {
            log::error!("{}: {error}", shown(&args.replay));
            if args.json {
                writeln!(out, "{}", json!({"valid": false, "time": null, "error": error.to_string()}))?;
            }
        }
    }
    Ok(if verified.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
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
