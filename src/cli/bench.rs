//! `bench`: times whole frames at even steps along a course, at full resolution,
//! off screen or presented in a window with the HUD.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use cpu_time::ProcessTime;
use glam::UVec2;
use serde::Serialize;

use super::{level_arg, values};
use crate::app::bench::{self, Timings, WARM_UP_FRAMES};
use crate::level::{Bump, Level, Motion, Mover};
use crate::render::gpu::Gpu;
use crate::render::offscreen::Offscreen;
use crate::render::{Detail, Quality, Scene, Sight, Terrain};
use crate::session::race_plan::RacePlan;
use crate::view::bench_frames::BenchFrames;

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, or a code
    #[arg(default_value = "1")]
    level: PathBuf,
    /// In pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<UVec2>,
    /// See the whole course, as with F4
    #[arg(long)]
    far: bool,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Present the frames in a window, HUD and all, without waiting for vsync or focus
    #[arg(long)]
    window: bool,
    /// Take turns with the same level standing still, without extras, and compare the two
    #[arg(long, conflicts_with = "window")]
    against_still: bool,
    /// In place of the adapter's usual preset
    #[arg(long)]
    quality: Option<Quality>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let loaded = level_arg::load(&args.level)?;
    let plan = RacePlan::unsaved(&loaded.name, Arc::new(loaded.level));
    let plan = plan.map_err(|refusal| anyhow!(refusal.problem.render(args.level.display())))?;
    let level = &plan.levels()[0];
    let sight = Sight { far: args.far, ..Sight::default() };
    let course_frames =
        BenchFrames::new(&level.entry.name, &level.level, &level.course, args.frames as usize, sight);
    let size = args.size.unwrap_or(values::USUAL_SIZE);
    let (timings, comparison) = if args.window {
        (bench::in_window(&course_frames, size, args.quality)?, None)
    } else {
        let still =
            args.against_still.then(|| Terrain::new(Arc::new(standing_still(&level.level)), Detail::Full));
        off_screen(&course_frames, size, args.quality, still)?
    };

    let Timings { adapter, size, milliseconds } = timings;
    let frame = Summary::of(milliseconds);
    let tick = course_frames.tick_microseconds;
    let mut out = std::io::stdout().lock();
    if args.json {
        let mut report = serde_json::json!({ "adapter": adapter, "size": size.to_array(), "frame_ms": frame, "tick_us": tick });
        if let Some(comparison) = comparison {
            report["against_still"] = serde_json::json!(comparison);
        }
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "{}, {}x{}, on {adapter}", loaded.name, size.x, size.y)?;
        writeln!(out, "frame: {frame}")?;
        if let Some(Comparison { frame_ms, ratio, cpu_ratio }) = comparison {
            writeln!(out, "standing still: {frame_ms}")?;
            writeln!(
                out,
                "moving against still: {ratio:.2} times as long, {cpu_ratio:.2} times the CPU time"
            )?;
        }
        writeln!(out, "tick: {tick:.2} µs")?;
    }
    Ok(ExitCode::SUCCESS)
}

/// In milliseconds.
#[derive(Serialize)]
struct Summary {
    mean: f64,
    median: f64,
    p99: f64,
}

impl Summary {
    fn of(mut milliseconds: Vec<f64>) -> Self {
        milliseconds.sort_by(f64::total_cmp);
        let count = milliseconds.len() as f64;
        let [median, p99] = [0.5, 0.99].map(|share| milliseconds[(share * count).ceil() as usize - 1]);
        Self { mean: milliseconds.iter().sum::<f64>() / count, median, p99 }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Self { mean, median, p99 } = self;
        let rate = 1e3 / mean;
        write!(
            formatter,
            "mean {mean:.2} ms ({rate:.0} fps), median {median:.2} ms, 99th percentile {p99:.2} ms"
        )
    }
}

/// The level standing still, and the level's own cost over that.
#[derive(Serialize)]
struct Comparison {
    frame_ms: Summary,
    ratio: f64,
    cpu_ratio: f64,
}

/// Without any extras, and with a plain bump for each moving one, in its mean place and of its mean height.
fn standing_still(level: &Level) -> Level {
    let at_rest = |mover: &Mover| match mover.motion {
        Motion::Slide { .. } => mover.bump,
        Motion::Pulse => Bump { height: 0.5 * mover.bump.height, ..mover.bump },
    };
    let bumps = level.bumps.iter().copied().chain(level.movers().map(at_rest)).collect();
    Level { bumps, extras: Vec::new(), ..level.clone() }
}

/// With a `still` terrain, each frame is followed by the same view of that.
fn off_screen(
    course_frames: &BenchFrames,
    size: UVec2,
    quality: Option<Quality>,
    still: Option<Arc<Terrain>>,
) -> anyhow::Result<(Timings, Option<Comparison>)> {
    let gpu = Gpu::headless()?;
    let quality = quality.unwrap_or(Quality::for_adapter(&gpu));
    let first = course_frames.scene(0);
    let mut own = Series::new(&gpu, size, quality, &first)?;
    let mut still = still
        .map(|terrain| Series::new(&gpu, size, quality, &first).map(|series| (series, terrain)))
        .transpose()?;
    for frame in 0..WARM_UP_FRAMES + course_frames.frames() {
        let scene = || course_frames.scene(frame.saturating_sub(WARM_UP_FRAMES));
        own.time(scene)?;
        if let Some((series, terrain)) = &mut still {
            series.time(|| Scene { terrain: Arc::clone(terrain), ..scene() })?;
        }
    }
    let total = |milliseconds: &[f64]| milliseconds.iter().sum::<f64>();
    let comparison = still.map(|(still, _)| Comparison {
        ratio: total(&own.milliseconds) / total(&still.milliseconds),
        cpu_ratio: own.cpu_time.div_duration_f64(still.cpu_time),
        frame_ms: Summary::of(still.milliseconds),
    });
    Ok((Timings { adapter: gpu.name(), size, milliseconds: own.milliseconds }, comparison))
}

/// The frames of one level. It has a renderer of its own, which keeps that level loaded.
struct Series {
    offscreen: Offscreen,
    frames_drawn: usize,
    milliseconds: Vec<f64>,
    /// Of all threads, a software driver's among them.
    cpu_time: Duration,
}

impl Series {
    fn new(gpu: &Gpu, size: UVec2, quality: Quality, first: &Scene) -> anyhow::Result<Self> {
        let mut offscreen = Offscreen::new(gpu, size, quality)?;
        offscreen.renderer.warm_up(first);
        Ok(Self { offscreen, frames_drawn: 0, milliseconds: Vec::new(), cpu_time: Duration::ZERO })
    }

    fn time(&mut self, scene: impl FnOnce() -> Scene) -> anyhow::Result<()> {
        let started = Instant::now();
        let cpu_started = ProcessTime::try_now()?;
        self.offscreen.draw(&scene(), self.offscreen.renderer.quality().best_scale())?;
        self.frames_drawn += 1;
        if self.frames_drawn > WARM_UP_FRAMES {
            self.milliseconds.push(started.elapsed().as_secs_f64() * 1e3);
            self.cpu_time += cpu_started.try_elapsed()?;
        }
        Ok(())
    }
}
