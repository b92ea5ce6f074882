//! `sight`: prints what a viewer sees of a map,
//! or looks from many cells in a row, for the benchmark.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};

use crate::party::seek::grid::{Facing, Grid, MapCell};
use crate::party::seek::sight::{Angle, Method, Observer};
use crate::store::maps::MapChoice;

#[derive(clap::Args)]
pub struct Args {
    /// A text file with . for an open cell and # for a blocked one, or 1 to 3 for a built-in map
    map: PathBuf,
    /// The viewer's column and row, from 0 at the top left
    #[arg(long, value_name = "X,Y", value_parser = cell, allow_hyphen_values = true, required_unless_present = "survey")]
    from: Option<MapCell>,
    /// Symmetric shadowcasting, or Bresenham lines
    #[arg(long, value_name = "shadows|rays", default_value = "shadows", value_parser = method)]
    method: Method,
    /// The width of the view, in degrees
    #[arg(long, value_name = "90|180|360", default_value = "360", value_parser = angle, allow_negative_numbers = true)]
    angle: Angle,
    /// north, north-east, east and so on, or n, ne, e; east is to the right
    #[arg(long, value_name = "DIRECTION", default_value = "east", value_parser = facing)]
    facing: Facing,
    /// How far the viewer sees, in cells [default: no limit]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    radius: Option<u32>,
    /// Look from N open cells spread over the map, and print how many cells were reported in all
    #[arg(long, value_name = "N", conflicts_with = "from")]
    survey: Option<usize>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let choice = MapChoice::named(&args.map);
    let blockers = choice.load(0).map_err(|problem| anyhow!(problem.render(choice.origin())))?.blockers();
    let cell = args.from.unwrap_or_default();
    let viewer = Observer { cell, facing: args.facing, angle: args.angle, radius: args.radius };
    if let Some(views) = args.survey {
        writeln!(io::stdout(), "{}", survey(&blockers, viewer, args.method, views))?;
        return Ok(ExitCode::SUCCESS);
    }
    let last = blockers.size() - MapCell::new(1, 1);
    ensure!(
        blockers.contains(cell),
        "--from {},{} is off the map, which spans 0,0 to {},{}",
        cell.x,
        cell.y,
        last.x,
        last.y
    );
    let mut picture = blockers.map(|_| b'?');
    viewer.look(&blockers, args.method, |cell, _| {
        picture.set(cell, if blockers.get(cell) == Some(true) { b'#' } else { b'.' });
    });
    let mut out = io::stdout().lock();
    picture.rows().try_for_each(|row| out.write_all(row).and_then(|()| writeln!(out)))?;
    Ok(ExitCode::SUCCESS)
}

/// `scripts/bench-sight.py` takes libtcod to the same cells.
fn survey(blockers: &Grid<bool>, viewer: Observer, method: Method, views: usize) -> usize {
    const PRIME_STRIDE: usize = 7919;
    let open = Vec::from_iter(blockers.cells().filter(|&cell| blockers.get(cell) == Some(false)));
    let mut seen = Vec::new();
    let look = |&cell: &MapCell| {
        seen.clear();
        Observer { cell, ..viewer }.look(blockers, method, |cell, _| seen.push(cell));
        std::hint::black_box(&seen).len()
    };
    (0..views)
        .filter_map(|view| open.get(view.wrapping_mul(PRIME_STRIDE).checked_rem(open.len())?))
        .map(look)
        .sum()
}

fn cell(text: &str) -> Result<MapCell, &'static str> {
    text.split_once(',')
        .and_then(|(x, y)| Some(MapCell::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
        .ok_or("expected a column and a row, such as 3,4")
}

fn method(text: &str) -> Result<Method, &'static str> {
    Method::ALL
        .into_iter()
        .find(|each| each.name().eq_ignore_ascii_case(text))
        .ok_or("expected shadows or rays")
}

fn angle(text: &str) -> Result<Angle, &'static str> {
    Angle::ALL.into_iter().find(|&each| text.parse() == Ok(each as u32)).ok_or("expected 90, 180 or 360")
}

fn facing(text: &str) -> Result<Facing, &'static str> {
    let typed = text.to_lowercase().replace(['-', '_', ' '], "");
    let is_named = |facing: &Facing| {
        let words = facing.name().split('-');
        typed == String::from_iter(words.clone()) || typed == String::from_iter(words.map(|word| &word[..1]))
    };
    Facing::ALL
        .into_iter()
        .find(is_named)
        .ok_or("expected north, north-east, east, south-east, south, south-west, west or north-west")
}
