//! These draw for real. Without an adapter they fail; `scripts/test` installs a software one.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::gpu::Gpu;
use super::offscreen::Offscreen;
use super::*;
use crate::ground::testing::bump;
use crate::ground::{FIELD, Ground, on_field};
use crate::level::{Bump, Color, Level, World, built_in};

pub(super) const SIZE: UVec2 = UVec2::new(240, 180);
pub(super) const FAR: Sight = Sight { far: true, fog: true };

static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
/// One for each world, shared by all tests, since compiling the pipelines and painting a world is most of their time.
static OFFSCREENS: [OnceLock<Mutex<Offscreen>>; World::ALL.len()] = [const { OnceLock::new() }; _];

fn offscreen_for(scene: &Scene) -> MutexGuard<'static, Offscreen> {
    let make = || Mutex::new(Offscreen::new(&GPU, SIZE, Quality::Low).unwrap());
    OFFSCREENS[scene.terrain.mood.world as usize]
        .get_or_init(make)
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn draw(scene: &Scene) -> (Vec<f32>, Vec<[u8; 3]>) {
    draw_with(&mut offscreen_for(scene), scene)
}

pub(super) fn draw_with(offscreen: &mut Offscreen, scene: &Scene) -> (Vec<f32>, Vec<[u8; 3]>) {
    offscreen.draw(scene, 1.0).unwrap();
    (offscreen.distances().unwrap(), offscreen.picture().unwrap().pixels)
}

fn terrain(color: u8, bumps: Vec<Bump>) -> Arc<Terrain> {
    let color = Color([color; 3]);
    Terrain::new(
        Arc::new(Level {
            even: color,
            odd: color,
            marble: color,
            bumps,
            extras: Vec::new(),
            world: Some(World::Meadow),
        }),
        Detail::Full,
    )
}

pub(super) fn camera_at(eye: DVec3) -> Camera {
    Camera { eye, target: eye + DVec3::new(-0.1 * eye.x, 700.0, -190.0), fov: 60.0 }
}

pub(super) fn rays(camera: Camera) -> impl Iterator<Item = DVec3> {
    let place = |index: u32| (UVec2::new(index % SIZE.x, index / SIZE.x).as_dvec2() + 0.5) / SIZE.as_dvec2();
    (0..SIZE.element_product()).map(move |index| camera.view(SIZE).ray(place(index)).normalize())
}

/// How far a point is over the ground, along the normal, or over the pools.
fn clearance(ground: &Ground, pool_height: f64, point: DVec3) -> f64 {
    let surface = ground.surface(point.xy().clamp(-FIELD, FIELD));
    ((point.z - surface.height) * surface.normal().z).min(point.z - pool_height)
}

/// The pixels that are not on the CPU's ground, or whose ray has passed through it on the way.
pub(super) fn wrong_pixels(scene: &Scene, stride: f64) -> Vec<usize> {
    let (ground, eye) = (&scene.terrain.landscape.at(scene.ground_seconds), scene.camera.eye);
    let is_wrong = |(ray, distance): (DVec3, f32)| {
        let end = if distance > 0.0 { f64::from(distance) } else { f64::INFINITY };
        let on_the_way = (1..).map(|step| f64::from(step) * stride).take_while(|&along| along < end);
        let mut on_the_way = on_the_way
            .map(|along| eye + ray * along)
            .take_while(|point| on_field(point.xy()) && point.z < 3000.0);
        on_the_way.any(|point| clearance(ground, scene.pool_height(), point) < -0.5)
            || (distance > 0.0 && clearance(ground, scene.pool_height(), eye + ray * end).abs() > 0.3)
    };
    rays(scene.camera)
        .zip(draw(scene).0)
        .enumerate()
        .filter(|&(_, pixel)| is_wrong(pixel))
        .map(|(index, _)| index)
        .collect()
}

#[test]
fn the_shader_finds_the_ground_of_the_cpu_in_cells_of_every_kind() {
    let crowd = |i: i32| {
        [i * 373 % 1500 - 750, i * i / 30 + 200, 40 + i * 37 % 200, i * 211 % 300 - 170].map(f64::from)
    };
    let terrain =
        terrain(128, (0..300).map(crowd).map(|[x, y, radius, height]| bump(x, y, radius, height)).collect());
    let mut kinds = [false; terrain::cells::INLINE_COUNTS.len() + 1];
    terrain.cells.front_to_back(DVec2::ZERO, &|_, _| true, &mut |cell| kinds[cell.kind()] = true);
    assert!(kinds.iter().all(|&is_there| is_there), "{kinds:?}");

    for eye in [DVec3::new(200.0, -400.0, 420.0), DVec3::new(-500.0, 1500.0, 600.0)] {
        for has_pools in [false, true] {
            let scene = Scene { has_pools, ..Scene::new(Arc::clone(&terrain), camera_at(eye), FAR) };
            assert_eq!(wrong_pixels(&scene, 6.0), [0; 0]);
        }
    }
}

#[test]
fn a_camera_that_travels_each_level_finds_no_pinhole() {
    for built_in in built_in::levels() {
        let terrain = Terrain::new(Arc::clone(&built_in.level), Detail::Draft);
        for stop in 0..12 {
            let at = DVec2::new(f64::from(stop * 531 % 1200 - 600), f64::from(stop) * 937.0 - 5900.0);
            let eye = at.extend(terrain.landscape.still().height(at).max(0.0) + 200.0);
            let wrong = wrong_pixels(&Scene::new(Arc::clone(&terrain), camera_at(eye), FAR), 60.0);
            assert_eq!(wrong, [0; 0], "{} from {eye}", built_in.listed.name);
        }
    }
}

/// The pixels that no shader has drawn, or that show more than their tile's shader can, for themselves or a neighbour.
pub(super) fn misjudged_pixels(scene: &Scene) -> Vec<UVec2> {
    let mut offscreen = offscreen_for(scene);
    // A pixel that is left out keeps what the frame before had there.
    let [(distances, one), (_, other)] = [DVec3::Z, DVec3::NEG_Z].map(|way| {
        let eye = DVec3::new(0.0, 0.0, 9000.0);
        offscreen
            .draw(
                &Scene { camera: Camera { eye, target: eye + way, fov: 1.0 }, sight: FAR, ..scene.clone() },
                1.0,
            )
            .unwrap();
        draw_with(&mut offscreen, scene)
    });
    let view = scene.camera.view(SIZE);
    let plan = ground_pass::plan(scene, &ground_pass::cells_in_sight(scene, &view), &view, SIZE);
    let pixels = |corner: UVec2, size: UVec2| {
        (0..size.element_product()).map(move |i| corner + UVec2::new(i % size.x, i / size.x))
    };
    let index = |pixel: UVec2| (pixel.y * SIZE.x + pixel.x) as usize;
    let is_near = |pixel: UVec2| {
        (1e-6..=scene.sight.fade_start()).contains(&distances[index(pixel.min(SIZE - 1))].into())
    };
    let needs_sky = |pixel: &UVec2| {
        !pixels(pixel.saturating_sub(UVec2::ONE), UVec2::splat(2) + pixel.min(UVec2::ONE)).all(is_near)
    };
    let regions = plan.tiles.shadings(&view, scene.sight.fade_start());
    let without_sky = regions.iter().filter(|region| !region.kind.shading.has_sky());
    let left_out = pixels(UVec2::ZERO, SIZE).filter(|&pixel| one[index(pixel)] != other[index(pixel)]);
    without_sky
        .flat_map(|region| pixels(region.corner, region.size))
        .filter(needs_sky)
        .chain(left_out)
        .collect()
}

#[test]
fn each_tile_has_a_shader_for_all_that_shows_in_it() {
    // Rays leave the first of these at the sides, far above its floor, and go out of reach in the second.
    let pits = [bump(0.0, -3000.0, 2200.0, 3000.0), bump(0.0, 2500.0, 2400.0, 2500.0)];
    let built_in = built_in::levels().iter().map(|each| Terrain::new(Arc::clone(&each.level), Detail::Draft));
    for (level, terrain) in built_in.chain([terrain(128, pits.to_vec())]).enumerate() {
        for stop in 0..10 {
            let at = DVec2::new(f64::from(stop * 531 % 1200 - 600), f64::from(stop) * 1150.0 - 5900.0);
            let eye = at.extend(
                terrain.landscape.still().height(at).max(0.0) + if stop % 3 == 0 { 1200.0 } else { 200.0 },
            );
            let scene = Scene::new(Arc::clone(&terrain), camera_at(eye), Sight::default());
            assert_eq!(misjudged_pixels(&scene), [], "level {level} from {eye}");
        }
    }
}

#[test]
fn a_silhouette_is_smoothed() {
    let camera =
        Camera { eye: DVec3::new(0.0, -900.0, 400.0), target: DVec3::new(0.0, 0.0, 500.0), fov: 30.0 };
    let (distances, pixels) = draw(&Scene::new(terrain(0, vec![bump(0.0, 0.0, 300.0, -800.0)]), camera, FAR));
    let rows = distances.chunks(SIZE.x as usize).zip(pixels.chunks(SIZE.x as usize)).take(100);
    // From the hill's own colour, 0, to the sky's, 1.
    let shares = rows.map(|(distances, pixels)| {
        let last = distances.iter().rposition(|&distance| distance > 0.0).unwrap();
        let [hill, edge, sky] = [last - 1, last, last + 1].map(|column| f64::from(pixels[column][2]));
        (edge - hill) / (sky - hill)
    });
    let mixed = shares.filter(|share| (0.2..0.8).contains(share)).count();
    assert!(mixed > 40, "{mixed} rows of 100");
}

#[test]
fn a_picture_at_another_scale_is_stretched_into_the_same_place() {
    let level = Arc::clone(&built_in::levels()[0].level);
    let scene =
        Scene::new(Terrain::new(level, Detail::Draft), camera_at(DVec3::new(300.0, -5000.0, 200.0)), FAR);
    let sharp = draw(&scene).1;
    for scale in [0.75, 2.0] {
        let mut offscreen = offscreen_for(&scene);
        offscreen.draw(&scene, scale).unwrap();
        let stretched = offscreen.picture().unwrap().pixels;
        let difference = |shift: usize| -> u32 {
            let pairs = stretched.iter().zip(&sharp[shift..]).take(sharp.len() - SIZE.x as usize);
            pairs.map(|(one, other)| u32::from(one[1].abs_diff(other[1]))).sum()
        };
        assert!(difference(0) < 4 * SIZE.element_product(), "at {scale}, {}", difference(0));
        assert!(difference(0) < difference(1).min(difference(SIZE.x as usize)), "at {scale}");
    }
}

#[test]
fn far_see_changes_how_far_rays_go() {
    let (terrain, camera) =
        (terrain(128, vec![bump(0.0, 5000.0, 600.0, -900.0)]), camera_at(DVec3::new(0.0, -5900.0, 200.0)));
    let farthest =
        |sight| draw(&Scene::new(Arc::clone(&terrain), camera, sight)).0.into_iter().fold(0.0, f32::max);
    assert!((2800.0..=3300.0).contains(&farthest(Sight::default())));
    assert!(farthest(FAR) > 10_000.0);
}

#[test]
fn from_1500_units_a_pit_stands_out_by_brightness_on_any_colour_and_a_dip_does_not() {
    let camera =
        Camera { eye: DVec3::new(0.0, -1100.0, 205.0), target: DVec3::new(0.0, 400.0, 0.0), fov: 20.0 };
    for color in [0, 128, 255] {
        let contrast = |depth: f64| {
            let pixels = draw(&Scene::new(
                terrain(color, vec![bump(0.0, 400.0, 120.0, depth)]),
                camera,
                Sight::default(),
            ))
            .1;
            let middle = pixels.chunks(SIZE.x as usize).skip(80).take(20).flat_map(|row| &row[110..130]);
            let greens: Vec<u8> = middle.map(|pixel| pixel[1]).collect();
            greens.iter().max().unwrap() - greens.iter().min().unwrap()
        };
        assert!(
            contrast(400.0) > 128 && contrast(30.0) < 90,
            "on {color}, {} and {}",
            contrast(400.0),
            contrast(30.0)
        );
    }
}

#[test]
fn the_fullest_level_within_the_limits_draws() {
    let pile = (0..256).map(|i| bump(f64::from(i % 16) * 9.0, f64::from(i / 16) * 9.0, 300.0, -1.0));
    let scene = Scene::new(terrain(128, pile.collect()), camera_at(DVec3::new(0.0, -700.0, 300.0)), FAR);
    assert_eq!(scene.terrain.cells.fullest(), 256);
    assert_eq!(wrong_pixels(&scene, 200.0), [0; 0]);
}

#[test]
fn a_frame_that_would_be_too_much_work_is_drawn_coarser_and_no_other_is() {
    let gpu = Gpu::headless().unwrap();
    let mut renderer = Renderer::new(&gpu, pipelines::COLOR_FORMAT, Quality::Low);
    let target = offscreen::canvas(&gpu, UVec2::new(960, 540), pipelines::COLOR_FORMAT);
    let most_work = 4e7;
    // Nothing is submitted: the scale is settled before any ray is marched.
    let mut effort = |level: &Arc<Level>, y: f64| {
        let terrain = Terrain::new(Arc::clone(level), Detail::Draft);
        let scene = Scene::new(terrain, camera_at(DVec3::new(0.0, y, 200.0)), FAR);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        renderer.draw(&mut encoder, Frame { most_work, ..Frame::new(&target, 1.0) }, &scene);
        renderer.effort()
    };
    let stack =
        Arc::new(crate::level::parse(include_bytes!("../../tests/samples/stack-256.dat")).unwrap().level);
    let before_it = effort(&stack, -6100.0);
    assert!(before_it.scale < 0.2 && (0.4..=1.0).contains(&(before_it.work / most_work)), "{before_it:?}");
    assert_eq!(effort(&stack, -5000.0).scale, 1.0);
    // Hills and holes that cancel out, as tall as may be: every ray takes all its steps in every cell.
    let bumps = [20_000.0, -20_000.0].repeat(128).into_iter().map(|height| bump(0.0, -5300.0, 500.0, height));
    let worst = Arc::new(Level { bumps: bumps.collect(), ..Level::clone(&stack) });
    assert!(effort(&worst, -5400.0).scale * 540.0 < 5.0);
    for built_in in built_in::levels() {
        assert_eq!(effort(&built_in.level, -3000.0).scale, 1.0, "{}", built_in.listed.name);
    }
}
