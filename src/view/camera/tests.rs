//! The camera at the places where a marble is put back or stands, judged by lines of sight on the ground itself.

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::{Chase, Lens, Surroundings};
use crate::ground::{DEADLY_HEIGHT, FIELD, Ground, Landscape, on_field};
use crate::level::built_in;
use crate::physics::tuning::RADIUS;
use crate::physics::{Marble, Push};
use crate::race::{Command, Course, Race};
use crate::render::Camera;
use crate::view::animation::{MarbleAnimation, MarblePose};

const WINDOW: UVec2 = UVec2::new(16, 12);

/// Finer than the camera's own.
fn hit(ground: &Ground, from: DVec3, to: DVec3) -> Option<DVec3> {
    let steps = (from.distance(to) / 4.0) as u32;
    let mut points = (0..steps).map(|step| from.lerp(to, f64::from(step) / f64::from(steps)));
    points.find(|point| on_field(point.xy()) && point.z < ground.height(point.xy()))
}

pub(super) fn shows(ground: &Ground, camera: Camera, point: DVec3) -> bool {
    let clip = camera.view(WINDOW).clip(point);
    clip.xy().abs().max_element() < clip.z && hit(ground, camera.eye, point).is_none()
}

/// The share of a fan of low places ahead at which a marble would be seen.
fn way_shown(ground: &Ground, camera: Camera, marble: DVec3) -> f64 {
    let ways = (-4..=4).map(|step| DVec2::from_angle(0.2 * f64::from(step)).perp());
    let places = ways.flat_map(|way| [120.0, 240.0, 360.0].map(|far| marble.xy() + way * far));
    let live = Vec::from_iter(
        places.filter(|&at| on_field(at) && (DEADLY_HEIGHT..marble.z + 60.0).contains(&ground.height(at))),
    );
    let seen = live.iter().filter(|&&at| shows(ground, camera, at.extend(ground.height(at) + RADIUS)));
    if live.is_empty() { 1.0 } else { seen.count() as f64 / live.len() as f64 }
}

/// The share of the picture that is taken by ground well above the marble and within `range` of the eye.
fn high_ground(ground: &Ground, camera: Camera, marble: DVec3, range: f64) -> f64 {
    let cells = (0..WINDOW.y).flat_map(|row| (0..WINDOW.x).map(move |column| UVec2::new(column, row)));
    let rays = cells.map(|cell| camera.view(WINDOW).ray((cell.as_dvec2() + 0.5) / WINDOW.as_dvec2()));
    let ends = rays.map(|ray| camera.eye + ray.normalize() * range);
    let hits = ends.filter_map(|end| hit(ground, camera.eye, end)).filter(|at| at.z > marble.z + 70.0);
    hits.count() as f64 / f64::from(WINDOW.element_product())
}

/// Gives a marble up, and returns where it is put and the camera a second later, when it may roll again.
fn put_back(course: &Course, lens: Lens, lost_at: DVec2) -> (DVec3, Camera) {
    let ground = &course.still_ground();
    let around = Surroundings { ground: *ground, rings: &[] };
    let lost = Marble::resting(ground, lost_at);
    let mut race = Race::new(&[lost]);
    race.step(course, &[Command { push: Push::NONE, give_up: true }]);
    let pose = MarblePose::at_rest(race.first().marble.position);
    let mut chase = Chase::settled(
        around,
        lens,
        MarblePose { velocity: DVec3::Y * 500.0, ..MarblePose::at_rest(lost.position) },
    );
    let mut animation = MarbleAnimation::new(pose);
    animation.fell(lost.position, DVec3::ZERO);
    for _ in 0..120 {
        animation.tick(pose);
        chase.follow(around, lens, animation.focus(), pose);
    }
    (pose.position, chase.camera(1.0))
}

/// Along both edges and across the field.
fn places(ground: &Ground) -> impl Iterator<Item = DVec2> {
    let row = |y: i32| [-690.0, -460.0, -200.0, 0.0, 200.0, 460.0, 690.0].map(|x| DVec2::new(x, y.into()));
    (-5800..5800).step_by(170).flat_map(row).filter(|&at| ground.height(at) > DEADLY_HEIGHT)
}

#[test]
fn wherever_a_marble_is_put_back_the_camera_shows_it_and_the_way_on() {
    let mut faults = Vec::new();
    for (number, built_in) in (1..).zip(built_in::levels()) {
        let course = Course::new(&built_in.level).unwrap();
        let ground = &course.still_ground();
        let mut ways = Vec::new();
        for lost_at in places(ground) {
            let (marble, camera) = put_back(&course, Lens::default(), lost_at);
            let is_seen = shows(ground, camera, marble);
            let way = way_shown(ground, camera, marble);
            let filled = high_ground(ground, camera, marble, 0.7 * camera.eye.distance(marble));
            ways.push(way);
            // At the foot of a mountain, much of the fan is behind it from anywhere.
            if !is_seen || way < 0.25 || filled > 0.25 {
                faults.push(format!(
                    "level {number} at {marble:.0}: seen {is_seen}, way {way:.2}, filled {filled:.2}"
                ));
            }
        }
        let poor = ways.iter().filter(|&&way| way < 0.5).count();
        assert!(poor * 30 < ways.len(), "level {number}: {poor} of {} show under half the way", ways.len());
    }
    assert!(faults.is_empty(), "{} places:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn the_camera_sees_over_the_spike_at_meadows_left_edge() {
    let course = Course::new(&built_in::levels()[0].level).unwrap();
    let spike = DVec2::new(-610.0, -4160.0);
    let above_its_tip = spike.extend(course.still_ground().height(spike) + 10.0);
    for y in [-4290.0, -4330.0, -4400.0] {
        let (marble, camera) = put_back(&course, Lens::default(), DVec2::new(-690.0, y));
        assert!(
            shows(&course.still_ground(), camera, marble)
                && shows(&course.still_ground(), camera, above_its_tip),
            "{marble}"
        );
    }
}

#[test]
fn a_marble_that_stands_anywhere_is_seen_through_any_lens() {
    let near = Lens { fov: 30.0, distance: 0.5, height: 0.6, is_calm: true, ..Lens::default() };
    let far = Lens { fov: 100.0, distance: 2.5, height: 2.5, ..Lens::default() };
    let mut faults = Vec::new();
    for (number, built_in) in (1..).zip(built_in::levels()) {
        let landscape = Landscape::of_bumps(&built_in.level.bumps);
        let ground = landscape.still();
        let gentle = places(&ground).filter(|&at| ground.surface(at).slope.length() < 0.3);
        for (at, lens) in gentle.zip([near, Lens::default(), far].into_iter().cycle()) {
            let marble = Marble::resting(&ground, at).position;
            let camera =
                Chase::settled(Surroundings { ground, rings: &[] }, lens, MarblePose::at_rest(marble))
                    .camera(1.0);
            if !shows(&ground, camera, marble) {
                faults.push(format!("level {number} at {marble:.0} with {lens:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{} places:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn the_camera_turns_smoothly_round_a_spike_and_is_straight_again_once_the_marble_has_left() {
    let landscape = Landscape::of_bumps(&[crate::ground::testing::bump(0.0, -200.0, 80.0, -430.0)]);
    let ground = landscape.still();
    let lens = Lens::default();
    let mut pose = MarblePose::at_rest(DVec3::Z * RADIUS);
    let around = Surroundings { ground, rings: &[] };
    let mut chase = Chase::settled(around, lens, pose);
    assert!(shows(&ground, chase.camera(1.0), pose.position));
    pose.velocity = DVec3::Y * 400.0;
    while pose.position.y < 0.3 * FIELD.y {
        pose.position += pose.velocity / 120.0;
        chase.follow(around, lens, pose.position, pose);
        assert!(
            chase.camera(0.0).eye.distance(chase.camera(1.0).eye) < 25.0,
            "it jumps at {}",
            pose.position
        );
    }
    assert!(chase.camera(1.0).eye.x.abs() < 1.0);
}
