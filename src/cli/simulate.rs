//! `simulate`: runs a race from a file of inputs, without a window,
//! and prints every tick as CSV.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};
use glam::DVec2;

use super::{level_arg, outputs, values};
use crate::base::names::DEFAULT_PLAYER;
use crate::ground::on_field;
use crate::physics::Marble;
use crate::race::{Course, Race, Status};
use crate::store::inputs_file;
use crate::store::replay::{Replay, ReplaySetup};

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, or a code
    level: PathBuf,
    /// Lines of SECONDS X Y: push with (X, Y), each -1..1, for that long
    #[arg(long, value_name = "FILE")]
    inputs: PathBuf,
    /// Rest the marble here in place of the start
    #[arg(long, value_name = "X,Y", value_parser = values::place, allow_hyphen_values = true)]
    from: Option<DVec2>,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE.replay")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let read = [level_arg::file(&args.level), Some(&args.inputs)];
    let out = outputs::check_with_stdout(&read, &[("--out", args.out.as_deref())])?;
    let loaded = level_arg::load(&args.level)?;
    let course = Course::new(&loaded.level).with_context(|| args.level.display().to_string())?;
    let commands = inputs_file::read(&args.inputs)?;
    let mut race = match args.from {
        None => Race::solo(&course),
        Some(at) => {
            ensure!(on_field(at), "--from {},{} is off the field: x is -700..700, y -6000..6000", at.x, at.y);
            Race::new(&[Marble::resting(&course.ground_at(0.0), at)])
        }
    };
    // Saved first, so that a reader who stops early does not cost the file.
    if let Some(path) = &args.out {
        let setup = ReplaySetup {
            level: Arc::new(loaded.level),
            level_name: &loaded.name,
            player: DEFAULT_PLAYER,
            from: args.from,
        };
        Replay::record(setup, &course, commands.iter().copied()).save(path)?;
    }

    let mut out = BufWriter::new(out);
    writeln!(out, "tick,clock,x,y,z,vx,vy,vz,spin_x,spin_y,spin_z,state,falls")?;
    write_row(&mut out, &race)?;
    for &command in &commands {
        if race.is_over() {
            break;
        }
        for event in race.step(&course, &[command]) {
            if let Some(name) = event.kind.log_name() {
                log::info!("event={name} clock={:.3}", race.first().clock());
            }
        }
        write_row(&mut out, &race)?;
    }
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

fn write_row(out: &mut impl Write, race: &Race) -> std::io::Result<()> {
    let racer = race.first();
    let Marble { position, velocity, spin, footing } = racer.marble;
    write!(out, "{},{:?}", race.tick().0, racer.clock())?;
    for value in [position, velocity, spin].iter().flat_map(|vector| vector.to_array()) {
        write!(out, ",{value:?}")?;
    }
    let state = match racer.status {
        Status::Racing if footing.is_none() => "airborne",
        Status::Racing | Status::Parked => "rolling",
        Status::Held(_) => "held",
        Status::Finished(_) => "finished",
        Status::TimedOut | Status::Retired => "timeout",
    };
    writeln!(out, ",{state},{}", racer.falls)
}
