//! The worlds and the effects, drawn for real.

use std::sync::{Arc, LazyLock, Mutex};

use glam::{DQuat, DVec2, DVec3};

use super::extras_tests::{ABOVE, GREY, brightness, brightnesses_around, changed_pixels, mean, scene_of};
use super::gpu::Gpu;
use super::offscreen::Offscreen;
use super::tests::{SIZE, camera_at, draw, draw_with};
use super::*;
use crate::level::World;

const CHASE: DVec3 = DVec3::new(0.0, -500.0, 200.0);

/// On a device that allows no more than WebGL 2 does.
static WITH_EFFECTS: LazyLock<Mutex<Offscreen>> = LazyLock::new(|| {
    let Gpu { instance, adapter, .. } = Gpu::headless().unwrap();
    let gpu =
        pollster::block_on(Gpu::open_within(instance, adapter, wgpu::Limits::downlevel_webgl2_defaults()))
            .unwrap();
    Mutex::new(Offscreen::new(&gpu, SIZE, Quality::High).unwrap())
});

fn scene_in(world: World, color: u8, rows: &str, camera: Camera) -> Scene {
    scene_of(color, &format!("{rows}\nworld {}", world.name()), camera)
}

/// The colour with effects at which a point is seen, from 0 to 255.
fn color_at(scene: &Scene, point: DVec3) -> DVec3 {
    let seen = scene.camera.view(SIZE).clip(point);
    let pixel = ((DVec2::new(seen.x, -seen.y) / seen.z + 1.0) * 0.5 * SIZE.as_dvec2()).as_uvec2();
    let pixels = draw_with(&mut WITH_EFFECTS.lock().unwrap(), scene).1;
    pixels[(pixel.y * SIZE.x + pixel.x) as usize].map(f64::from).into()
}

fn ball_at(center: DVec3, color: Light) -> Ball {
    let turn = DQuat::IDENTITY;
    Ball {
        center,
        radius: 20.0,
        turn,
        color,
        pattern: Pattern::Swirl,
        opacity: 1.0,
        floor: 0.0,
        shows_through: false,
    }
}

#[test]
fn in_every_world_a_pit_stands_out_in_grey_from_1500_units() {
    let camera =
        Camera { eye: DVec3::new(0.0, -1100.0, 205.0), target: DVec3::new(0.0, 400.0, 0.0), fov: 20.0 };
    for (world, color) in World::ALL.into_iter().flat_map(|world| [(world, 0), (world, 255)]) {
        let contrast = |rows: &str| {
            let pixels = draw(&scene_in(world, color, rows, camera)).1;
            let middle = pixels.chunks(SIZE.x as usize).skip(80).take(20).flat_map(|row| &row[110..130]);
            let greys = Vec::from_iter(middle.map(|&pixel| brightness(pixel) as u8));
            greys.iter().max().unwrap() - greys.iter().min().unwrap()
        };
        let [pit, dip] = ["0 400 120 400", "0 400 120 30"].map(contrast);
        assert!(pit > 128 && dip < 90, "{world:?} on {color}: {pit} and {dip}");
    }
}

#[test]
fn the_weather_moves_hides_little_and_like_the_pools_does_not_jump_when_its_time_starts_again() {
    for world in World::ALL {
        let clear = scene_in(world, GREY, "0 0 300 500", camera_at(CHASE));
        let scene = Scene { has_weather: true, ..clear.clone() };
        let at = |pattern_seconds| Scene { pattern_seconds, ..scene.clone() };
        let hidden = changed_pixels(&clear, &scene);
        assert!((1..SIZE.element_product() as usize / 100).contains(&hidden), "{world:?} hides {hidden}");
        assert!(changed_pixels(&scene, &at(1.3)) > hidden, "{world:?} stands still");
        assert!(changed_pixels(&scene, &at(-1e-5)) < 5, "{world:?} jumps");
    }
}

#[test]
fn the_squares_show_in_every_world_and_a_steep_face_is_of_rock() {
    for world in World::ALL {
        let level = crate::level::parse(b"0 0 90\n0 0 255\n9 9 9\n1\n0 400 200 -900").unwrap().level;
        let terrain = Terrain::new(Arc::new(level.with_default_world(Some(world))), Detail::Draft);
        let scene = Scene::new(terrain, ABOVE, Sight::default());
        let square = |x: f64| mean(&brightnesses_around(&scene, DVec2::new(x, -50.0), 35.0));
        assert!((square(50.0) - square(-50.0)).abs() > 5.0, "{world:?}");
        let face = mean(&brightnesses_around(&scene, DVec2::new(0.0, 260.0), 25.0));
        assert!(face > square(50.0).max(square(-50.0)), "{world:?}");
    }
}

#[test]
fn shadows_fall_away_from_each_worlds_sun() {
    for world in World::ALL {
        let scene = scene_in(world, GREY, "0 0 110 -500", Camera { fov: 60.0, ..ABOVE });
        let sunward = scene.terrain.mood.look().to_sun().truncate().normalize().as_dvec2();
        let [lit, shaded] =
            [200.0, -200.0].map(|way| mean(&brightnesses_around(&scene, sunward * way, 15.0)));
        assert!(shaded < 0.8 * lit, "{world:?}: {shaded} and {lit}");
        let on_marble = |way: f64| scene.terrain.sunlight_on((sunward * way).extend(20.0), 20.0, 0.0);
        assert_eq!([200.0, -200.0].map(on_marble), [1.0, 0.0], "{world:?}");
    }
}

#[test]
fn a_level_at_full_detail_fits_webgl() {
    let level = Arc::clone(&scene_of(GREY, "ring 0 0 100", ABOVE).terrain.level);
    let scene = Scene::new(Terrain::new(level, Detail::Full), ABOVE, Sight::default());
    assert!(color_at(&scene, DVec3::ZERO).y > 100.0);
}

#[test]
fn ice_mirrors_a_hill_and_a_marble_and_sand_does_not() {
    for (disc, is_mirror) in [("ice", true), ("sand", false)] {
        let scene = |hill: &str| scene_of(GREY, &format!("{hill}\n{disc} 0 0 300"), camera_at(CHASE));
        let bare = scene("0 -3000 9 9");
        let before_it = DVec3::new(0.0, 100.0, 0.0);
        let by_hill = color_at(&scene("0 500 130 -600"), before_it).distance(color_at(&bare, before_it));
        let with_marble =
            Scene { balls: vec![ball_at(DVec3::new(0.0, 100.0, 80.0), Light::X)], ..bare.clone() };
        let its_image = DVec3::new(0.0, 100.0, -80.0);
        let by_marble = color_at(&with_marble, its_image).distance(color_at(&bare, its_image));
        assert!(
            [by_hill, by_marble].iter().all(|&change| (change > 15.0) == is_mirror),
            "{disc}: {by_hill}, {by_marble}"
        );
    }
}

#[test]
fn a_boost_and_the_next_ring_light_the_ground_beside_them() {
    let beside = |rows: &str| color_at(&scene_of(GREY, rows, ABOVE), DVec3::new(-150.0, -50.0, 0.0));
    let [bare, boost, ring] = ["0 3000 9 9", "boost 0 -50 110 0", "ring 0 -50 110"].map(beside);
    assert!(boost.x > bare.x + 10.0 && ring.y > bare.y + 10.0, "{bare}, {boost}, {ring}");
}

#[test]
fn the_glass_shows_the_ground_behind_it() {
    let camera =
        Camera { eye: DVec3::new(50.0, -200.0, 200.0), target: DVec3::new(50.0, 0.0, 20.0), fov: 15.0 };
    let on = |color: u8| {
        let scene =
            Scene { balls: vec![ball_at(camera.target, Light::X)], ..scene_of(color, "0 3000 9 9", camera) };
        [-8.0, 0.0, 8.0].map(|aside| color_at(&scene, camera.target + DVec3::X * aside).x).iter().sum::<f64>()
            / 3.0
    };
    assert!(on(255) > on(0) + 30.0, "{} and {}", on(255), on(0));
}

#[test]
fn a_marbles_shadow_fades_out_within_its_outline() {
    let camera = Camera { eye: DVec3::new(0.0, -1.0, 600.0), target: DVec3::ZERO, fov: 20.0 };
    for (world, height) in World::ALL.into_iter().flat_map(|world| [(world, 20.0), (world, 50.0)]) {
        let bare = scene_in(world, 255, "0 3000 9 9", camera);
        let shaded = Scene { balls: vec![ball_at(DVec3::Z * height, Light::X)], ..bare.clone() };
        let [bare, shaded] = [bare, shaded].map(|scene| draw(&scene).1);
        let pixel = |x: u32, y: u32| (y * SIZE.x + x) as usize;
        let darkening = |x, y| 1.0 - f64::from(shaded[pixel(x, y)][1]) / f64::from(bare[pixel(x, y)][1]);
        let mut darkest: f64 = 0.0;
        for (x, y) in (1..SIZE.x).flat_map(|x| (1..SIZE.y).map(move |y| (x, y))) {
            let beside_marble = glam::UVec2::new(x, y).as_dvec2().distance(0.5 * SIZE.as_dvec2()) > 22.0;
            for other in [darkening(x - 1, y), darkening(x, y - 1)].into_iter().filter(|_| beside_marble) {
                let [less, more] = [other.min(darkening(x, y)), other.max(darkening(x, y))];
                assert!(less != 0.0 || more < 0.06, "{world:?} at {height}: {more} at {x}, {y}");
                darkest = darkest.max(more);
            }
        }
        // Or no edge could have been too dark.
        assert!(darkest > 0.1, "{world:?} at {height}: {darkest}");
    }
}
