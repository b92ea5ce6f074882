//! `map`: draws a level from above, as a PNG.
//! It needs no graphics adapter.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::{level_arg, outputs, solve};
use crate::level_tools::map;
use crate::platform::atomic;
use crate::race::Course;
use crate::race::solver::Effort;

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, or a code
    level: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// Solve the level and draw the solver's line
    #[arg(long)]
    line: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    outputs::check(&[level_arg::file(&args.level)], &[("--out", Some(&args.out))])?;
    let loaded = level_arg::load(&args.level)?;
    let course = Course::new(&loaded.level).with_context(|| args.level.display().to_string())?;
    let run = args.line.then(|| solve::search(&course, Effort::Thorough));
    let rgba = map::draw(&loaded.name, &loaded.level, &course, run.as_ref());

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, map::SIZE.x, map::SIZE.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&rgba)?;
    atomic::write(&args.out, &file)?;
    Ok(ExitCode::SUCCESS)
}
