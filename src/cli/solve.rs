//! `solve`: searches for a run that finishes a level,
//! with a progress bar when standard error is a terminal.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::{level_arg, outputs};
use crate::base::slices;
use crate::race::solver::{self, Effort, Run};
use crate::race::{Course, Time};
use crate::store::author_runs::SOLVER;
use crate::store::inputs_file;
use crate::store::replay::{Replay, ReplaySetup};

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, or a code
    level: PathBuf,
    /// Save the run as a replay, if it finishes
    #[arg(long, value_name = "FILE.replay")]
    out: Option<PathBuf>,
    /// Save the run as lines of SECONDS X Y, for `simulate --inputs`
    #[arg(long, value_name = "FILE")]
    inputs_out: Option<PathBuf>,
    /// Search briefly: the run is slower, and a hard way may be missed
    #[arg(long)]
    quick: bool,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let written = [("--out", args.out.as_deref()), ("--inputs-out", args.inputs_out.as_deref())];
    let mut out = outputs::check_with_stdout(&[level_arg::file(&args.level)], &written)?;
    let loaded = level_arg::load(&args.level)?;
    let course = Course::new(&loaded.level).with_context(|| args.level.display().to_string())?;
    let run = search(&course, if args.quick { Effort::Quick } else { Effort::Thorough });

    let furthest = run.furthest();
    let falls = run.falls;
    let result = match run.time {
        _ if args.json => json!({
            "solved": run.time.is_some(),
            "time": run.time.map(Time::seconds),
            "falls": falls,
            "furthest": [furthest.x.round(), furthest.y.round()],
            "rings_taken": run.rings_taken(),
        })
        .to_string(),
        Some(time) => {
            format!(
                "{}: finished in {time} s with {falls} fall{}",
                loaded.name,
                if falls == 1 { "" } else { "s" }
            )
        }
        None => {
            let rings = match course.rings().len() {
                0 => String::new(),
                count => format!("took {} of {count} rings and ", run.rings_taken()),
            };
            format!(
                "{}: no finish found; the best run {rings}got to ({:.0}, {:.0})",
                loaded.name, furthest.x, furthest.y
            )
        }
    };
    if let Some(path) = &args.inputs_out {
        inputs_file::write(path, &run.commands)?;
    }
    if let Some(path) = args.out.filter(|_| run.time.is_some()) {
        let setup = ReplaySetup {
            level: Arc::new(loaded.level),
            level_name: &loaded.name,
            player: SOLVER,
            from: None,
        };
        Replay::record(setup, &course, run.commands.iter().copied()).save(&path)?;
    }
    writeln!(out, "{result}")?;
    Ok(if run.time.is_some() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Solves behind a progress bar.
pub fn search(course: &Course, effort: Effort) -> Run {
    const STEPS: u64 = 1000;
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").expect("the template is valid");
    let bar = ProgressBar::new(STEPS).with_style(style).with_message("Searching");
    let mut round = 0;
    let search = solver::solve_watched(course, effort, |progress| {
        if progress.round != round {
            round = progress.round;
            bar.set_message(format!("Searching harder (try {})", round + 1));
        }
        bar.set_position((progress.share * STEPS as f64) as u64);
        ControlFlow::Continue(())
    });
    let run = slices::run_to_end(search);
    bar.finish_and_clear();
    run.expect("nothing cancels the search")
}
