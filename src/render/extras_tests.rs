//! Moving ground, discs and rings, drawn for real.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::tests::{FAR, SIZE, camera_at, draw, misjudged_pixels, rays, wrong_pixels};
use super::*;
use crate::level::{self, Level, World};

pub(super) const GREY: u8 = 150;
const DISCS: [&str; 4] = ["ice 0 0 200", "sand 0 0 200", "boost 0 0 200 0", "spring 0 0 200 100"];
pub(super) const ABOVE: Camera =
    Camera { eye: DVec3::new(0.0, -300.0, 900.0), target: DVec3::ZERO, fov: 45.0 };

/// Rows that begin with a number are plain bumps, and come first.
fn level_of(color: u8, rows: &str) -> Level {
    let count = rows.lines().filter(|row| !row.starts_with(char::is_alphabetic)).count();
    let colors = format!("{color} {color} {color}\n").repeat(3);
    let level = level::parse(format!("{colors}{count}\n{rows}\n").as_bytes()).unwrap().level;
    Level { world: level.world.or(Some(World::Meadow)), ..level }
}

pub(super) fn scene_of(color: u8, rows: &str, camera: Camera) -> Scene {
    Scene::new(Terrain::new(Arc::new(level_of(color, rows)), Detail::Draft), camera, FAR)
}

/// Sixteen movers of both kinds among plain bumps, some of them over the field's edge.
fn crowd() -> String {
    let bump = |i: i32| {
        format!("{} {} {} {}", i * 373 % 1400 - 700, i * 97 % 1900, 80 + i * 37 % 170, i * 211 % 500 - 290)
    };
    let mover = |i: i32| match i % 3 {
        0 => format!("pulse {} {} 0.{}", bump(i), 2 + i % 5, i % 10),
        _ => format!("slide {} {} {} {} 0.{}", bump(i), i * 53 % 600 - 300, i * 71 % 300, 3 + i % 4, i % 10),
    };
    Vec::from_iter((0..30).map(bump).chain((30..46).map(mover))).join("\n")
}

/// Each pixel's place on the ground, if it has one, and its brightness.
pub(super) fn ground_pixels(scene: &Scene) -> Vec<(Option<DVec3>, f64)> {
    let (distances, pixels) = draw(scene);
    let place = |(ray, distance): (DVec3, f32)| {
        (distance > 0.0).then(|| scene.camera.eye + ray * f64::from(distance))
    };
    rays(scene.camera).zip(distances).map(place).zip(pixels.into_iter().map(brightness)).collect()
}

/// A pixel's place, if those on all four sides of it show ground nearby.
fn place_off_silhouettes(pixels: &[(Option<DVec3>, f64)], index: usize) -> Option<DVec3> {
    let place_at = |step: isize| pixels.get(index.checked_add_signed(step)?)?.0;
    let own = place_at(0)?;
    let row = SIZE.x as isize;
    let is_nearby = |step: isize| place_at(step).is_some_and(|place| place.distance(own) < 30.0);
    [-row, -1, 1, row].into_iter().all(is_nearby).then_some(own)
}

pub(super) fn brightness(pixel: [u8; 3]) -> f64 {
    DVec3::from_array(pixel.map(f64::from)).dot(DVec3::new(0.2126, 0.7152, 0.0722))
}

/// Of the pixels that show ground within `radius` of a place.
pub(super) fn brightnesses_around(scene: &Scene, center: DVec2, radius: f64) -> Vec<f64> {
    let is_near = |place: Option<DVec3>| place.is_some_and(|place| place.xy().distance(center) < radius);
    let near: Vec<f64> =
        ground_pixels(scene).into_iter().filter(|pixel| is_near(pixel.0)).map(|pixel| pixel.1).collect();
    assert!(!near.is_empty(), "{center} is not in sight");
    near
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn mean_difference(one: &[f64], other: &[f64]) -> f64 {
    assert_eq!(one.len(), other.len());
    mean(&Vec::from_iter(one.iter().zip(other).map(|(one, other)| (one - other).abs())))
}

pub(super) fn changed_pixels(one: &Scene, other: &Scene) -> usize {
    let is_changed = |&(one, other): &([u8; 3], [u8; 3])| (brightness(one) - brightness(other)).abs() > 8.0;
    draw(one).1.into_iter().zip(draw(other).1).filter(is_changed).count()
}

fn rim_pixels(scene: &Scene) -> usize {
    draw(scene).1.into_iter().filter(|&[red, green, blue]| red == 255 && green > 228 && blue < 130).count()
}

#[test]
fn the_shader_finds_the_moving_ground_of_the_cpu_between_ticks() {
    let scene = scene_of(GREY, &crowd(), ABOVE);
    let eyes = [[200.0, -500.0, 420.0], [-500.0, 700.0, 800.0], [0.0, -900.0, 150.0], [600.0, 100.0, 700.0]];
    for (ground_seconds, eye) in [0.0, 1.3042, 7.75, 44.0021].into_iter().zip(eyes) {
        let scene = Scene { ground_seconds, camera: camera_at(eye.into()), ..scene.clone() };
        assert_eq!(wrong_pixels(&scene, 25.0), [0; 0], "at {ground_seconds} s");
        assert_eq!(
            misjudged_pixels(&Scene { sight: Sight::default(), ..scene }),
            [],
            "at {ground_seconds} s"
        );
    }
}

#[test]
fn the_most_movers_on_one_spot_outgrow_the_room_for_their_records_and_still_draw() {
    let rows =
        Vec::from_iter((0..64).map(|i| format!("slide {} {} 900 -3 200 0 5 0.{i}", i % 8 * 9, i / 8 * 9)));
    let scene = scene_of(GREY, &rows.join("\n"), camera_at(DVec3::new(0.0, -1500.0, 400.0)));
    let view = scene.camera.view(SIZE);
    assert!(
        ground_pass::cells_in_sight(&scene, &view).records.len() > 2 * loaded_terrain::LEAST_SPARE_RECORDS
    );
    assert_eq!(wrong_pixels(&scene, 400.0), [0; 0]);
}

#[test]
fn a_moving_hill_casts_the_shadow_of_a_plain_one() {
    let around =
        |rows: &str, center: DVec2| mean(&brightnesses_around(&scene_of(GREY, rows, ABOVE), center, 15.0));
    // The first hill also has a crease.
    for (hill, center) in
        [("0 0 120 -400", DVec2::new(220.0, 110.0)), ("-200 0 230 -400", DVec2::new(40.0, 120.0))]
    {
        let [lit, plain, moving] =
            ["0 3000 9 9", hill, &format!("pulse {hill} 4 0.5")].map(|rows| around(rows, center));
        assert!(
            plain < 0.8 * lit && (moving - plain).abs() < 0.06 * lit,
            "{lit}, {plain}, {moving} at {center}"
        );
    }
}

#[test]
fn a_moving_pit_has_the_rim_of_a_plain_one_wherever_it_is_deadly() {
    let rim = |rows: &str| rim_pixels(&scene_of(GREY, rows, ABOVE));
    let plain = rim("0 0 200 400");
    assert!(plain > 400 && rim("pulse 0 0 200 400 4 0.5").abs_diff(plain) < plain / 6);
    assert_eq!(rim("pulse 0 0 200 55 4 0.5"), 0, "a dip");
    assert_eq!(rim("0 0 300 -380\npulse 0 0 200 400 4 0.5"), 0, "a crater that is not deadly");
}

#[test]
fn a_hill_that_rises_out_of_a_pit_is_lit() {
    let scene = scene_of(GREY, "0 0 300 300\npulse 0 0 200 -320 4", ABOVE);
    let top_at = |ground_seconds| {
        mean(&brightnesses_around(&Scene { ground_seconds, ..scene.clone() }, DVec2::ZERO, 20.0))
    };
    let plain = mean(&brightnesses_around(&scene_of(GREY, "0 3000 9 9", ABOVE), DVec2::ZERO, 20.0));
    assert!(
        top_at(0.0) < 10.0 && top_at(2.0) > 0.9 * plain,
        "{} and {} for {plain}",
        top_at(0.0),
        top_at(2.0)
    );
}

#[test]
fn a_track_shows_the_whole_sweep_and_tells_a_hole_from_a_hill() {
    // The bump is at the other end.
    let far_end =
        |rows: &str| brightnesses_around(&scene_of(GREY, rows, ABOVE), DVec2::new(-250.0, 0.0), 80.0);
    let [bare, hill, hole] =
        ["0 3000 9 9", "slide 0 0 100 -90 250 0 4 0.25", "slide 0 0 100 90 250 0 4 0.25"].map(far_end);
    assert!(mean(&hill) > mean(&bare) + 5.0 && mean(&hole) < mean(&bare) - 5.0);
}

#[test]
fn each_disc_has_a_pattern_of_its_own_that_moves_and_shows_by_brightness_on_any_colour() {
    for color in [0, 255] {
        let scenes = DISCS.map(|row| scene_of(color, row, ABOVE));
        let seen = |scene: &Scene| brightnesses_around(scene, DVec2::ZERO, 200.0);
        let bare = seen(&scene_of(color, "0 3000 9 9", ABOVE));
        for (index, (scene, row)) in scenes.iter().zip(DISCS).enumerate() {
            let own = seen(scene);
            assert!(mean_difference(&own, &bare) > 25.0, "{row} on {color}");
            assert!(
                scenes[..index].iter().all(|other| mean_difference(&own, &seen(other)) > 15.0),
                "{row} on {color}"
            );
            assert!(
                changed_pixels(scene, &Scene { pattern_seconds: 1.3, ..scene.clone() }) > 500,
                "{row} on {color}"
            );
            let before_the_period_ends = Scene { pattern_seconds: -1e-4, ..scene.clone() };
            assert!(changed_pixels(scene, &before_the_period_ends) < 5, "{row} jumps");
        }
    }
}

#[test]
fn a_boost_turns_with_its_heading() {
    let straight_down = Camera { eye: DVec3::new(0.0, -0.01, 900.0), ..ABOVE };
    let pixels = draw(&scene_of(GREY, "boost 0 0 100 90", straight_down)).1;
    let [middle_x, middle_y] = (SIZE / 2).to_array().map(|pixels| pixels as usize);
    let row = |up: usize| {
        Vec::from_iter(
            (0..20).map(|x| brightness(pixels[(middle_y - up) * SIZE.x as usize + middle_x - 10 + x])),
        )
    };
    // An arrowhead that points right is further left on either side of its middle.
    let brightest = |row: Vec<f64>| (0..row.len()).max_by(|&a, &b| row[a].total_cmp(&row[b])).unwrap();
    let [middle, aside] = [0, 6].map(|up| brightest(row(up)));
    assert!((3..=7).contains(&(middle as i32 - aside as i32)), "{middle} and {aside}");
}

#[test]
fn the_later_disc_wins() {
    let middle = |rows: &str| brightnesses_around(&scene_of(GREY, rows, ABOVE), DVec2::ZERO, 120.0);
    for pair in DISCS.windows(2) {
        for [first, last] in [[pair[0], pair[1]], [pair[1], pair[0]]] {
            let difference = mean_difference(&middle(&format!("{first}\n{last}")), &middle(last));
            assert!(difference < 0.5, "{last} over {first}: {difference}");
        }
    }
}

#[test]
fn a_disc_covers_all_of_its_ground_however_that_moves_and_no_other() {
    let center = DVec2::new(100.0, 700.0);
    let bare = scene_of(0, &crowd(), ABOVE);
    let sandy = scene_of(0, &(crowd() + "\nsand 100 700 520"), ABOVE);
    for (ground_seconds, eye) in [(0.7, [0.0, -200.0, 600.0]), (2.9, [150.0, 500.0, 650.0])] {
        let camera = Camera { eye: eye.into(), target: DVec3::new(100.0, 900.0, 0.0), fov: 60.0 };
        let [bare, sandy] =
            [&bare, &sandy].map(|scene| ground_pixels(&Scene { ground_seconds, camera, ..scene.clone() }));
        let mut seen_inside = 0;
        // A pit's rim lies over everything, and a silhouette's pixels take in their neighbours.
        for index in (0..bare.len()).filter(|&index| bare[index].1 < 200.0) {
            let Some(place) = place_off_silhouettes(&bare, index) else { continue };
            let beyond = place.xy().distance(center) - 520.0;
            let is_changed = bare[index].1 != sandy[index].1;
            if beyond < 0.0 && place.z > 0.5 {
                seen_inside += 1;
                assert!(is_changed, "{place} is bare at {ground_seconds} s");
            }
            assert!(beyond < 40.0 || !is_changed, "{place} is sandy at {ground_seconds} s");
        }
        assert!(seen_inside > 3000, "{seen_inside}");
    }
}

#[test]
fn the_next_ring_stands_out_and_the_finish_is_shut_until_the_last_is_taken() {
    let shown = |rows: &str, y: f64, rings_taken: usize| {
        let camera = camera_at(DVec3::new(0.0, y, 200.0));
        let [with, without] = [rows, "0 -5000 9 9"].map(|rows| {
            let pixels =
                draw(&Scene { rings_taken, sight: Sight::default(), ..scene_of(GREY, rows, camera) }).1;
            Vec::from_iter(pixels.into_iter().map(brightness))
        });
        mean_difference(&with, &without)
    };
    let rings = "ring 0 -4000 100\nring 0 0 100";
    let [later, next, taken] = [0, 1, 2].map(|rings_taken| shown(rings, -900.0, rings_taken));
    assert!(next > 8.0 * later && later > 2.0 * taken && taken > 0.0, "{later}, {next}, {taken}");
    assert!(shown(rings, 5000.0, 1) > 3.0);
    assert_eq!(shown(rings, 5000.0, 2), 0.0);
}
