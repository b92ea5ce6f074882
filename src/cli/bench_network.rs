//! `bench-network`: measures the prediction on a simulated poor link,
//! or with `--rooms` the cost and the traffic of a real server on loopback.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;

use super::serve;
use crate::net::bench::{self, LinkQuality, SimulatedTransport, Simulation};
use crate::net::protocol::Rules;
use crate::net::{Playlist, Policy};
use crate::race::{Collisions, MAX_RACERS};

/// Units: a tenth of a marble's radius, which nobody sees.
const SMALL_CORRECTION: f64 = 2.0;

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30, a level list or a folder; without one, the built-in levels
    level: Option<PathBuf>,
    /// Time a real server with this many rooms of eight bots, for one race
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=100),
        conflicts_with_all = ["races", "round_trip", "jitter", "loss", "fps", "tcp", "no_collisions"])]
    rooms: Option<u16>,
    /// How many races of eight bots to simulate
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    races: u32,
    /// In milliseconds
    #[arg(long, value_name = "MS", default_value_t = 150, value_parser = value_parser!(u64).range(..=2000))]
    round_trip: u64,
    /// Milliseconds more or less, each way
    #[arg(long, value_name = "MS", default_value_t = 15, value_parser = value_parser!(u64).range(..=500))]
    jitter: u64,
    /// Of the packets, each way
    #[arg(long, value_name = "PERCENT", default_value_t = 5, value_parser = value_parser!(u8).range(..=50))]
    loss: u8,
    /// The players' frames a second
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=1000))]
    fps: u32,
    /// Simulate a browser's connection, where a lost packet holds up those behind it
    #[arg(long)]
    tcp: bool,
    /// Let marbles pass through each other
    #[arg(long)]
    no_collisions: bool,
    /// Stop the moving bumps where they are at the start, for comparison
    #[arg(long)]
    still: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let levels = args.level.map_or_else(|| Ok(Playlist::built_in()), |path| serve::playlist(&[path]))?;
    let levels = if args.still { bench::standing_still(&levels)? } else { levels };
    let mut out = io::stdout();
    if let Some(rooms) = args.rooms {
        let load = bench::load(levels, rooms.into())?;
        let percent = 100.0 * load.core_share;
        let rooms = 1.0 / load.core_share;
        writeln!(out, "a room of eight takes {percent:.2}% of a core: one core holds {rooms:.0}")?;
        writeln!(
            out,
            "to a player {:.1} kB/s, from one {:.1} kB/s",
            load.downstream / 1e3,
            load.upstream / 1e3
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    let collisions = if args.no_collisions { Collisions::Off } else { Collisions::On };
    let policy = Policy {
        levels: Some(levels),
        rules: Rules { collisions, ..Rules::USUAL },
        players: Some(MAX_RACERS as u8),
        races: Some(args.races),
        ..Policy::default()
    };
    let quality = LinkQuality {
        transport: if args.tcp { SimulatedTransport::Tcp } else { SimulatedTransport::Quic },
        round_trip: Duration::from_millis(args.round_trip),
        jitter: Duration::from_millis(args.jitter),
        loss: f64::from(args.loss) / 100.0,
        frame: Duration::from_secs(1) / args.fps,
    };
    let findings = Simulation::run(policy, quality, 1998)?;
    let places = || findings.results.iter().flat_map(|results| &results.places);
    writeln!(
        out,
        "{} of {} bots finished",
        places().filter(|place| place.time.is_some()).count(),
        places().count()
    )?;
    writeln!(out, "the largest snapshot was {} bytes", findings.largest_snapshot)?;
    writeln!(out, "corrections away from other marbles: {}", summary(findings.corrections_when_clear))?;
    writeln!(out, "corrections near other marbles: {}", summary(findings.corrections_near_others))?;
    Ok(ExitCode::SUCCESS)
}

fn summary(mut distances: Vec<f64>) -> String {
    distances.sort_by(f64::total_cmp);
    let count = distances.len();
    let Some(high) = distances.get(count * 99 / 100) else { return "none".to_owned() };
    let small =
        100.0 * distances.partition_point(|&distance| distance < SMALL_CORRECTION) as f64 / count as f64;
    let median = distances[count / 2];
    format!(
        "{count}, {small:.2}% under {SMALL_CORRECTION} units, median {median:.3}, 99th percentile {high:.3}"
    )
}
