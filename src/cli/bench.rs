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
use crate::render::split_screen::MOST_VIEWS;
use crate::render::{Detail, Quality, Scene, Sight, Terrain};
use crate::session::race_plan::RacePlan;
use crate::ui::counted;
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
    /// Split the picture among this many views, 1 to 4, and compare that with one view
    #[arg(long, value_name = "N", conflicts_with = "against_still", value_parser = clap::value_parser!(u8).range(1..=MOST_VIEWS as i64))]
    views: Option<u8>,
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
    let in_views = args
        .views
        .map(|views| [views.into(), 1].map(|count| course_frames.in_views(&level.course, count, size)));
    // The frames that were asked for, and then any that they are compared with.
    let series = in_views.as_ref().map_or(vec![&course_frames], |both| both.iter().collect());
    let (timings, cpu_ratio) = if args.window {
        (bench::in_window(&series, size, args.quality)?, None)
    } else {
        let mut sources = Vec::from_iter(series.iter().map(|&frames| Source { frames, terrain: None }));
        if args.against_still {
            let terrain = Terrain::new(Arc::new(standing_still(&level.level)), Detail::Full);
            sources.push(Source { frames: &course_frames, terrain: Some(terrain) });
        }
        off_screen(sources, size, args.quality)?
    };

    let Timings { adapter, size, milliseconds } = timings;
    let frame = Summary::of(&milliseconds[0]);
    let comparison = milliseconds.get(1).map(|other| {
        let frame_ms = Summary::of(other);
        Comparison { ratio: frame.mean / frame_ms.mean, frame_ms, cpu_ratio }
    });
    let views = args.views.unwrap_or(1);
    let (key, other, both) = match args.views {
        Some(_) => ("against_one_view", "one view", format!("{} against one", counted(views.into(), "view"))),
        None => ("against_still", "standing still", "moving against still".to_owned()),
    };
    let tick = course_frames.tick_microseconds;
    let mut out = std::io::stdout().lock();
    if args.json {
        let mut report = serde_json::json!({ "adapter": adapter, "size": size.to_array(), "views": views, "frame_ms": frame, "tick_us": tick });
        if let Some(comparison) = comparison {
            report[key] = serde_json::json!(comparison);
        }
        writeln!(out, "{report}")?;
    } else {
        writeln!(out, "{}, {}x{}, on {adapter}", loaded.name, size.x, size.y)?;
        writeln!(out, "frame: {frame}")?;
        if let Some(Comparison { frame_ms, ratio, cpu_ratio }) = comparison {
            let cpu = cpu_ratio.map(|ratio| format!(", {ratio:.2} times the CPU time")).unwrap_or_default();
            writeln!(out, "{other}: {frame_ms}")?;
            writeln!(out, "{both}: {ratio:.2} times as long{cpu}")?;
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
    fn of(milliseconds: &[f64]) -> Self {
        let mut milliseconds = milliseconds.to_vec();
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

/// The frames that are compared with, and the cost of those that were asked for over theirs.
#[derive(Serialize)]
struct Comparison {
    frame_ms: Summary,
    ratio: f64,
    /// It is measured only off the screen.
    cpu_ratio: Option<f64>,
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

struct Source<'a> {
    frames: &'a BenchFrames,
    /// In place of the level's own.
    terrain: Option<Arc<Terrain>>,
}

impl Source<'_> {
    fn scenes(&self, frame: usize) -> Vec<Scene> {
        let mut scenes = self.frames.scenes(frame);
        if let Some(terrain) = &self.terrain {
            scenes.iter_mut().for_each(|scene| scene.terrain = Arc::clone(terrain));
        }
        scenes
    }
}

/// The sources take turns, frame by frame. Of two, it also returns the first's CPU time over the second's.
fn off_screen(
    sources: Vec<Source>,
    size: UVec2,
    quality: Option<Quality>,
) -> anyhow::Result<(Timings, Option<f64>)> {
    let gpu = Gpu::headless()?;
    let quality = quality.unwrap_or(Quality::for_adapter(&gpu));
    let frames = sources[0].frames.frames();
    let start = |source| Series::new(&gpu, size, quality, source);
    let mut all = sources.into_iter().map(start).collect::<anyhow::Result<Vec<_>>>()?;
    for frame in 0..WARM_UP_FRAMES + frames {
        for series in &mut all {
            series.time(frame)?;
        }
    }
    let cpu_ratio = all.get(1).map(|other| all[0].cpu_time.div_duration_f64(other.cpu_time));
    let milliseconds = all.into_iter().map(|series| series.milliseconds).collect();
    Ok((Timings { adapter: gpu.name(), size, milliseconds }, cpu_ratio))
}

/// The frames of one source. It has a renderer of its own, which keeps its level and its textures.
struct Series<'a> {
    source: Source<'a>,
    offscreen: Offscreen,
    milliseconds: Vec<f64>,
    /// Of all threads, a software driver's among them.
    cpu_time: Duration,
}

impl<'a> Series<'a> {
    fn new(gpu: &Gpu, size: UVec2, quality: Quality, source: Source<'a>) -> anyhow::Result<Self> {
        let mut offscreen = Offscreen::new(gpu, size, quality)?;
        offscreen.renderer.warm_up(&source.scenes(0)[0]);
        Ok(Self { source, offscreen, milliseconds: Vec::new(), cpu_time: Duration::ZERO })
    }

    /// `frame` counts those of the warm-up too.
    fn time(&mut self, frame: usize) -> anyhow::Result<()> {
        let started = Instant::now();
        let cpu_started = ProcessTime::try_now()?;
        let scenes = self.source.scenes(frame.saturating_sub(WARM_UP_FRAMES));
        self.offscreen.draw_views(&scenes, self.offscreen.renderer.quality().best_scale())?;
        if frame >= WARM_UP_FRAMES {
            self.milliseconds.push(started.elapsed().as_secs_f64() * 1e3);
            self.cpu_time += cpu_started.try_elapsed()?;
        }
        Ok(())
    }
}
