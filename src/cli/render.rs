//! `render`: draws one frame with the game's own shaders, without a window,
//! and on request writes the distance that each ray went.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::ensure;
use glam::{DQuat, DVec3, UVec2};

use super::{level_arg, outputs, values};
use crate::physics::tuning::RADIUS;
use crate::platform::atomic;
use crate::race::Course;
use crate::render::gpu::Gpu;
use crate::render::offscreen::Offscreen;
use crate::render::{Ball, Camera, Detail, Pattern, Quality, Scene, Sight, Terrain};
use crate::view::camera::{self, Lens, Surroundings};

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, or a code
    level: PathBuf,
    /// The picture to write
    #[arg(long, value_name = "FILE.png")]
    out: PathBuf,
    /// In pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<UVec2>,
    /// See the whole course, as with F4
    #[arg(long)]
    far: bool,
    /// Look from here, in place of from behind the start
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "target")]
    eye: Option<DVec3>,
    /// Look at this point
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true, requires = "eye")]
    target: Option<DVec3>,
    /// The vertical field of view
    #[arg(long, value_name = "DEGREES", value_parser = field_of_view, default_value_t = Lens::default().fov)]
    #[arg(allow_hyphen_values = true)]
    fov: f64,
    /// Draw the moving ground as it is this long into a race
    #[arg(long, value_name = "SECONDS", value_parser = race_time, default_value_t = 0.0)]
    #[arg(allow_hyphen_values = true)]
    time: f64,
    /// Draw the rings and the finish as they are once this many rings are taken
    #[arg(long, value_name = "N", default_value_t = 0)]
    rings: usize,
    /// Also write each ray's distance to the ground, or 0 for a miss
    #[arg(long, value_name = "FILE.pfm")]
    depth: Option<PathBuf>,
    /// In place of the adapter's usual preset
    #[arg(long)]
    quality: Option<Quality>,
}

fn field_of_view(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|degrees| (1.0..=170.0).contains(degrees))
        .ok_or("expected degrees from 1 to 170")
}

fn race_time(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e6).contains(seconds))
        .ok_or("expected seconds from 0 to 1000000")
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let written = [("--out", Some(args.out.as_path())), ("--depth", args.depth.as_deref())];
    outputs::check(&[level_arg::file(&args.level)], &written)?;
    let level = Arc::new(level_arg::load(&args.level)?.level);
    let terrain = Terrain::new(Arc::clone(&level), Detail::Full);
    let ground = terrain.landscape.at(args.time);
    let start = Course::new(&level).map(|course| course.start().position);
    let camera = match args.eye.zip(args.target) {
        Some((eye, target)) => {
            ensure!(eye != target, "--eye and --target are the same point");
            Camera { eye, target, fov: args.fov }
        }
        None => {
            let start =
                *start.as_ref().map_err(|error| anyhow::anyhow!("{}: {error}", args.level.display()))?;
            let around = Surroundings { ground, rings: &Vec::from_iter(level.rings().copied()) };
            camera::at_start(around, Lens { fov: args.fov, ..Lens::default() }, start)
        }
    };
    let mut scene = Scene::new(terrain, camera, Sight { far: args.far, ..Sight::default() });
    scene.ground_seconds = args.time;
    scene.pattern_seconds = args.time;
    scene.has_weather = true;
    scene.rings_taken = args.rings;
    scene.balls.extend(start.map(|center| Ball {
        center,
        radius: RADIUS,
        turn: DQuat::from_rotation_y(0.7),
        color: level.marble.into(),
        pattern: Pattern::Swirl,
        opacity: 1.0,
        floor: center.z - RADIUS,
        shows_through: false,
    }));

    let size = args.size.unwrap_or(values::USUAL_SIZE);
    let gpu = Gpu::headless()?;
    let quality = args.quality.unwrap_or(Quality::for_adapter(&gpu));
    let mut offscreen = Offscreen::new(&gpu, size, quality)?;
    offscreen.draw(&scene, quality.best_scale())?;
    atomic::write(&args.out, &offscreen.picture()?.to_png()?)?;
    if let Some(path) = &args.depth {
        // The distances are to the ground's formula, and one for each of the picture's own pixels.
        offscreen.draw(&Scene { has_pools: false, ..scene }, 1.0)?;
        atomic::write(path, &to_pfm(size, &offscreen.distances()?))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// A greyscale PFM runs from the bottom row up, and its negative scale means little-endian.
fn to_pfm(size: UVec2, distances: &[f32]) -> Vec<u8> {
    let mut bytes = format!("Pf\n{} {}\n-1.0\n", size.x, size.y).into_bytes();
    bytes.extend(distances.rchunks(size.x as usize).flatten().flat_map(|distance| distance.to_le_bytes()));
    bytes
}
