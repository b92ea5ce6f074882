//! The chase camera. It looks up the course, so that the controls keep their sense, and slides round hills
//! like a soft ball on a spring. For a marble that stands it finds a vantage. It moves in ticks, like the marble.

use glam::{DVec3, Vec3Swizzles};

use super::vantage::Vantage;
use crate::ground::{FIELD, Ground};
use crate::physics::tuning::{PUSH_FADE_SPEED, TICK};
use crate::render::Camera;
use crate::view::animation::MarblePose;

/// From the marble to the eye, and to the point that it looks at.
const BOOM: DVec3 = DVec3::new(0.0, -330.0, 185.0);
const AIM: DVec3 = DVec3::new(0.0, 430.0, 0.0);
/// What rolling backward at `REVERSE_SPEED` units/s adds to each.
const REVERSE_BOOM: DVec3 = DVec3::new(0.0, -290.0, 260.0);
const REVERSE_AIM: DVec3 = DVec3::new(0.0, -450.0, 0.0);
const REVERSE_SPEED: f64 = 260.0;
/// How quickly it closes on the marble along each axis, in 1/s.
const FOLLOW_RATE: DVec3 = DVec3::new(9.0, 16.0, 6.0);
/// The eye shies from ground within the first distance, and never comes within the second.
const SOFT_CLEARANCE: f64 = 90.0;
const HARD_CLEARANCE: f64 = 14.0;
/// The most that it rises to see over ground, and that ground may hold it back, in units.
const MAX_PEEK: f64 = 150.0;
const MAX_DRAG: f64 = 140.0;
/// Degrees added to the field of view at top speed.
const SPEED_ZOOM: f64 = 9.0;
/// A marble stands once it has been slower than this, in units/s, for this many seconds.
const STANDING_SPEED: f64 = 40.0;
const STANDING_SECONDS: f64 = 0.15;
/// A vantage holds within the first distance of where it was found, and is given up by the second.
const VANTAGE_RANGE: [f64; 2] = [60.0, 500.0];
/// How far the marble may be from the middle of the picture to its foot, as a share of the angle.
const LOWEST_IN_PICTURE: f64 = 0.8;

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Vertical, in degrees.
    pub fov: f64,
    /// A factor on the boom.
    pub distance: f64,
    /// No shake and no zoom.
    pub is_calm: bool,
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 55.0, distance: 1.0, is_calm: false }
    }
}

#[derive(Clone, Debug)]
pub struct Chase {
    focus: DVec3,
    /// Each from 0 to 1.
    reversing: f64,
    rushing: f64,
    peek: f64,
    /// How far the ground has pushed the eye from the end of its boom.
    dodge: DVec3,
    /// In units, and dying away.
    shake: f64,
    seconds: f64,
    seconds_standing: f64,
    /// Where the marble last stood, and the vantage that was found for it.
    stand: Option<(DVec3, Vantage)>,
    vantage: Vantage,
    previous: Camera,
    current: Camera,
}

impl Chase {
    /// As it would be after following a marble there for a while.
    pub fn settled(ground: &Ground, lens: Lens, position: DVec3, velocity: DVec3) -> Self {
        let camera = Camera { eye: position + BOOM, target: position + AIM, fov: lens.fov };
        let mut chase = Self {
            focus: position,
            reversing: 0.0,
            rushing: 0.0,
            peek: 0.0,
            dodge: DVec3::ZERO,
            shake: 0.0,
            seconds: 0.0,
            seconds_standing: 0.0,
            stand: None,
            vantage: Vantage::USUAL,
            previous: camera,
            current: camera,
        };
        for _ in 0..180 {
            chase.follow(ground, lens, position, MarblePose { velocity, ..MarblePose::at_rest(position) });
        }
        chase
    }

    pub fn jolt(&mut self, units: f64) {
        self.shake = self.shake.max(units);
    }

    /// One tick. `position` is where to look, which after a fall is not yet where the `marble` is.
    pub fn follow(&mut self, ground: &Ground, lens: Lens, position: DVec3, marble: MarblePose) {
        let velocity = marble.velocity;
        self.seconds += TICK;
        self.focus += (position - self.focus) * FOLLOW_RATE * TICK;
        approach(&mut self.reversing, (-velocity.y / REVERSE_SPEED).clamp(0.0, 1.0), 2.2);
        approach(&mut self.rushing, (velocity.xy().length() / PUSH_FADE_SPEED).min(1.2).powi(2), 2.0);
        approach(&mut self.shake, 0.0, 9.0);

        let hold = self.follow_vantage(ground, lens, marble);
        let boom = self.focus + self.vantage.turn(BOOM + REVERSE_BOOM * self.reversing) * lens.distance;
        let peek = rise_to_see(ground, boom, position).min(MAX_PEEK);
        approach(&mut self.peek, peek * (1.0 - hold), 3.0);
        let rest = boom + DVec3::Z * self.peek;
        let shake = if lens.is_calm { 0.0 } else { self.shake * (55.0 * self.seconds).sin() };
        // A hill on the way must not keep it from a vantage.
        let spring = 4.0 + 16.0 * hold;
        let wanted = rest + self.dodge.with_y(self.dodge.y.max(-MAX_DRAG)) * (1.0 - spring * TICK);
        let eye = clear_of_ground(ground, wanted);
        self.dodge = eye - rest;

        // Raised or pushed aside, it keeps the marble at the same place in the picture.
        let aim = self.vantage.turn(AIM + REVERSE_AIM * self.reversing) * lens.distance;
        let raised = (eye.z - boom.z).max(0.0) / (BOOM.z * lens.distance);
        let target = self.focus + aim / (1.0 + 1.1 * raised) + DVec3::X * 0.6 * self.dodge.x;
        let fov = lens.fov + if lens.is_calm { 0.0 } else { SPEED_ZOOM * self.rushing };
        let target = keeping_in_picture(Camera { eye, target, fov }, self.focus);
        self.previous =
            std::mem::replace(&mut self.current, Camera { eye, target: target + DVec3::Z * shake, fov });
    }

    /// Returns how firmly a vantage holds, from 0 to 1.
    fn follow_vantage(&mut self, ground: &Ground, lens: Lens, marble: MarblePose) -> f64 {
        let MarblePose { position, velocity, .. } = marble;
        let [near, far] = VANTAGE_RANGE;
        self.seconds_standing =
            if velocity.length() < STANDING_SPEED { self.seconds_standing + TICK } else { 0.0 };
        let has_moved = self.stand.is_none_or(|(place, _)| place.distance(position) > near);
        if self.seconds_standing > STANDING_SECONDS && has_moved {
            let eye = position + BOOM * lens.distance;
            let usual = Camera { eye, target: position + AIM * lens.distance, fov: Lens::default().fov };
            self.stand = Some((position, Vantage::find(ground, position, usual)));
        }
        self.stand.take_if(|(place, _)| place.distance(position) > far);
        let (hold, vantage) = match self.stand {
            Some((place, vantage)) => (((far - place.distance(position)) / (far - near)).min(1.0), vantage),
            None => (0.0, Vantage::USUAL),
        };
        let goal = Vantage::USUAL.lerp(vantage, hold * (1.0 - self.reversing));
        self.vantage = self.vantage.lerp(goal, 5.0 * TICK);
        hold
    }

    /// `share` of the way from the last tick to this one.
    pub fn camera(&self, share: f64) -> Camera {
        let from = self.previous;
        let to = self.current;
        let fov = from.fov + (to.fov - from.fov) * share;
        Camera { eye: from.eye.lerp(to.eye, share), target: from.target.lerp(to.target, share), fov }
    }
}

/// One tick of closing on `goal` at `rate` in 1/s.
fn approach(value: &mut f64, goal: f64, rate: f64) {
    *value += (goal - *value) * rate * TICK;
}

/// The camera's target, turned toward `point` if that would be out of a narrow picture.
fn keeping_in_picture(Camera { eye, target, fov }: Camera, point: DVec3) -> DVec3 {
    let excess = (target - eye).angle_between(point - eye) - LOWEST_IN_PICTURE * 0.5 * fov.to_radians();
    if excess > 0.0 { eye + (target - eye).rotate_towards(point - eye, excess) } else { target }
}

/// How much higher the eye must be for the ground between to hide nothing of the marble.
fn rise_to_see(ground: &Ground, eye: DVec3, marble: DVec3) -> f64 {
    let rise_for = |share: f64| {
        let point = marble.lerp(eye, share);
        (ground.height(point.xy().clamp(-FIELD, FIELD)) + 25.0 - point.z) / share
    };
    [0.2, 0.35, 0.5, 0.65, 0.8, 1.0].map(rise_for).into_iter().fold(0.0, f64::max)
}

fn clear_of_ground(ground: &Ground, mut eye: DVec3) -> DVec3 {
    let lift =
        |eye: DVec3| eye.with_z(eye.z.max(ground.height(eye.xy().clamp(-FIELD, FIELD)) + HARD_CLEARANCE));
    eye = lift(eye);
    let nearest = ground.nearest(eye);
    let soft = (SOFT_CLEARANCE - nearest.distance) * 16.0 * TICK;
    lift(eye + nearest.normal * soft.max(HARD_CLEARANCE - nearest.distance).max(0.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::Landscape;
    use crate::level::built_in;
    use crate::race::{Course, Race};
    use crate::store::author_runs;

    #[test]
    fn along_every_level_it_stays_out_of_the_ground_faces_forward_and_keeps_the_marble_in_view() {
        for (index, built_in) in built_in::levels().iter().enumerate() {
            let course = Course::new(&built_in.level).unwrap();
            let lens = Lens::default();
            let mut race = Race::solo(&course);
            let mut chase =
                Chase::settled(&course.still_ground(), lens, course.start().position, DVec3::ZERO);
            for command in author_runs::built_in_commands(index) {
                race.step(&course, &[command]);
                let marble = race.first().marble;
                chase.follow(
                    &course.still_ground(),
                    lens,
                    marble.position,
                    MarblePose { velocity: marble.velocity, ..MarblePose::at_rest(marble.position) },
                );
                let before = chase.camera(0.0);
                let camera = chase.camera(1.0);
                let place = format!("level {} at {}", index + 1, marble.position);
                assert!(
                    camera.eye.z > course.still_ground().height(camera.eye.xy().clamp(-FIELD, FIELD)) + 10.0,
                    "{place}"
                );
                assert!(camera.eye.distance(before.eye) < 25.0, "{place}: it jumps");
                let ahead = camera.target - camera.eye;
                assert!(ahead.x.abs() < 0.2 * ahead.y, "{place}: it turns");
                let seen = camera.view(glam::UVec2::new(640, 480)).clip(marble.position);
                assert!(seen.xy().abs().max_element() < 0.95 * seen.z, "{place}: the marble is out of view");
            }
        }
    }

    #[test]
    fn reversing_raises_it_and_pulls_it_back_and_a_calm_lens_never_zooms() {
        let landscape = Landscape::of_bumps(&[]);
        let ground = landscape.still();
        let at = |lens: Lens, speed: f64| {
            Chase::settled(&ground, lens, DVec3::Z * 20.0, DVec3::Y * speed).camera(1.0)
        };
        let lens = Lens::default();
        let still = at(lens, 0.0);
        let reversing = at(lens, -400.0);
        assert!(reversing.eye.z > still.eye.z + 150.0 && reversing.eye.y < still.eye.y - 150.0);
        assert!(at(lens, 900.0).fov > lens.fov + 5.0);
        assert_eq!(at(Lens { is_calm: true, ..lens }, 900.0).fov, lens.fov);
    }
}
