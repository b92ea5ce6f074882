//! The chase camera. It looks up the course, so that the controls keep their sense, and slides round hills
//! like a soft ball on a spring. For a marble that stands it finds a vantage. It moves in ticks, like the marble.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::Lens;
use super::framing::{Framing, STEEPEST_PITCH, pitch_of};
use super::outlook::Outlook;
use super::rig::Rig;
use super::vantage::Vantage;
use crate::ground::{FIELD, Ground};
use crate::level::Ring;
use crate::physics::tuning::{PUSH_FADE_SPEED, TICK};
use crate::render::Camera;
use crate::view::animation::MarblePose;

/// Rolling backward at this many units/s, or a ring this far back, brings the whole reverse view.
const REVERSE_SPEED: f64 = 260.0;
/// How quickly it closes on the marble along each axis, in 1/s.
const FOLLOW_RATE: DVec3 = DVec3::new(9.0, 16.0, 6.0);
/// Any lag beyond this many units, as after a boost or a spring, closes faster by this rate.
const EASY_LAG: DVec3 = DVec3::new(70.0, 70.0, 80.0);
const CATCH_UP_RATE: f64 = 18.0;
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
const LOWEST_IN_PICTURE: f64 = 0.85;

/// The course at one tick, as the camera needs it.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub ground: Ground<'a>,
    /// Those that the marble has yet to take.
    pub rings: &'a [Ring],
}

#[derive(Clone, Debug)]
pub struct Chase {
    focus: DVec3,
    /// Each from 0 to 1.
    reversing: f64,
    rushing: f64,
    framing: Framing,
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
    pub fn settled(around: Surroundings, lens: Lens, marble: MarblePose) -> Self {
        let camera = Rig::new(lens, 0.0).camera(marble.position, lens.fov);
        let mut chase = Self {
            focus: marble.position,
            reversing: 0.0,
            rushing: 0.0,
            framing: Framing::default(),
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
            chase.follow(around, lens, marble.position, marble);
        }
        chase
    }

    pub fn jolt(&mut self, units: f64) {
        self.shake = self.shake.max(units);
    }

    /// One tick. `position` is where to look, which after a fall is not yet where the `marble` is.
    pub fn follow(&mut self, around: Surroundings, lens: Lens, position: DVec3, marble: MarblePose) {
        // All but the last resort goes by the still ground, or the camera would bob with each moving hill.
        let still = &around.ground.landscape().still();
        let outlook = Outlook::new(still.landscape(), around.rings, marble);
        self.keep_up(&outlook, lens, position, marble.velocity);
        let fov = lens.fov + if lens.is_calm { 0.0 } else { SPEED_ZOOM * self.rushing };
        let usual = Rig::new(lens, self.reversing);
        self.framing.follow(
            &outlook,
            usual,
            Lens { fov, ..lens },
            marble.position + self.focus - position,
            marble.position,
        );
        let hold = self.follow_vantage(still, lens, marble);
        let rig = self.vantage.at_least(self.framing.tilt()).turn(usual).scaled(self.framing.reach());
        let center = self.focus + DVec3::X * self.framing.side();
        let boom = center + rig.boom;

        let peek = rise_to_see(still, boom, position).min(MAX_PEEK);
        approach(&mut self.peek, peek * (1.0 - hold), 3.0);
        let rest = boom + DVec3::Z * self.peek.max(self.framing.lift());
        // A hill on the way must not keep it from a vantage.
        let spring = 4.0 + 16.0 * hold;
        let wanted = rest + self.dodge.with_y(self.dodge.y.max(-MAX_DRAG)) * (1.0 - spring * TICK);
        let eye = above(&around.ground, clear_of_ground(still, wanted));
        self.dodge = eye - rest;

        // Raised or pushed aside, it keeps the marble at the same place in the picture.
        let raised = (eye.z - boom.z).max(0.0) / Rig::new(lens, 0.0).boom.z;
        let target = center + rig.aim / (1.0 + 1.1 * raised) + DVec3::X * 0.6 * self.dodge.x;
        let target = pitched(Camera { eye, target, fov }, self.framing.pitch(), position);
        let shake = if lens.is_calm { 0.0 } else { self.shake * (55.0 * self.seconds).sin() };
        self.previous = self.current;
        self.current = Camera { eye, target: target + DVec3::Z * shake, fov };
    }

    /// Moves on all that only follows the marble.
    fn keep_up(&mut self, outlook: &Outlook, lens: Lens, position: DVec3, velocity: DVec3) {
        self.seconds += TICK;
        let lag = position - self.focus;
        // A close or narrow picture has less room for lag.
        let room = (lens.distance * lens.fov / Lens::default().fov).clamp(0.25, 1.0);
        let excess = lag - lag.clamp(-EASY_LAG * room, EASY_LAG * room);
        self.focus += (lag * FOLLOW_RATE + excess * CATCH_UP_RATE / room) * TICK;
        let backward = outlook.ways().map(|way| -way.y).fold(0.0, f64::max);
        approach(&mut self.reversing, (backward / REVERSE_SPEED).min(1.0), 2.2);
        approach(&mut self.rushing, (velocity.xy().length() / PUSH_FADE_SPEED).min(1.2).powi(2), 2.0);
        approach(&mut self.shake, 0.0, 9.0);
    }

    /// Returns how firmly a vantage holds, from 0 to 1.
    fn follow_vantage(&mut self, ground: &Ground, lens: Lens, marble: MarblePose) -> f64 {
        let MarblePose { position, velocity, .. } = marble;
        let [near, far] = VANTAGE_RANGE;
        self.seconds_standing =
            if velocity.length() < STANDING_SPEED { self.seconds_standing + TICK } else { 0.0 };
        let has_moved = self.stand.is_none_or(|(place, _)| place.distance(position) > near);
        if self.seconds_standing > STANDING_SECONDS && has_moved {
            self.stand = Some((position, Vantage::find(ground, position, Rig::new(lens, 0.0))));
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

/// The camera's target, `radians` higher, but not so far that `point` would leave the picture.
fn pitched(Camera { eye, target, fov }: Camera, radians: f64, point: DVec3) -> DVec3 {
    let usual = pitch_of(target - eye);
    let to_point = pitch_of(point - eye);
    let room = LOWEST_IN_PICTURE * 0.5 * fov.to_radians();
    let pitch = (usual + radians).max(to_point - room).min(to_point + room).max(STEEPEST_PITCH);
    eye + DQuat::from_rotation_x(pitch - usual) * (target - eye)
}

/// How much higher the eye must be for the ground between to hide nothing of the marble.
fn rise_to_see(ground: &Ground, eye: DVec3, marble: DVec3) -> f64 {
    let rise_for = |share: f64| {
        let point = marble.lerp(eye, share);
        (ground.height(point.xy().clamp(-FIELD, FIELD)) + 25.0 - point.z) / share
    };
    [0.2, 0.35, 0.5, 0.65, 0.8, 1.0].map(rise_for).into_iter().fold(0.0, f64::max)
}

fn clear_of_ground(ground: &Ground, eye: DVec3) -> DVec3 {
    let eye = above(ground, eye);
    let nearest = ground.nearest(eye);
    let soft = (SOFT_CLEARANCE - nearest.distance) * 16.0 * TICK;
    above(ground, eye + nearest.normal * soft.max(HARD_CLEARANCE - nearest.distance).max(0.0))
}

fn above(ground: &Ground, eye: DVec3) -> DVec3 {
    eye.with_z(eye.z.max(ground.height(eye.xy().clamp(-FIELD, FIELD)) + HARD_CLEARANCE))
}
