//! The things that are explained once: the line for each, and when a marble is about to meet it.

use glam::{DVec2, Vec3Swizzles};

use crate::ground::{DEADLY_HEIGHT, on_field};
use crate::level::{Extra, ExtraKind, HALF_LENGTH};
use crate::store::settings::{Action, KeyBindings};
use crate::ui::keys;
use crate::view::RaceView;

/// A thing is about to be met this many seconds ahead at the marble's speed, but within these units.
/// Further off it could not be seen.
const WARNING_SECONDS: f64 = 3.0;
const WARNING_RANGE: [f64; 2] = [1900.0, 3300.0];
/// The brake is of use above this many units/s, when rolling straight on would be a fall within the seconds.
const BRAKING_SPEED: f64 = 450.0;
const BRAKING_SECONDS: f64 = 2.2;
const BRAKING_PROBES: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Ice,
    Sand,
    Boost,
    Spring,
    Ring,
    ShutFinish,
    Slide,
    Pulse,
    Brake,
}

impl Element {
    pub const ALL: [Self; 9] = [
        Self::Ice,
        Self::Sand,
        Self::Boost,
        Self::Spring,
        Self::Ring,
        Self::ShutFinish,
        Self::Slide,
        Self::Pulse,
        Self::Brake,
    ];

    /// Its name in the file of progress, which can never change.
    pub fn word(self) -> &'static str {
        match self {
            Self::Ice => "ice",
            Self::Sand => "sand",
            Self::Boost => "boost",
            Self::Spring => "spring",
            Self::Ring => "ring",
            Self::ShutFinish => "shut-finish",
            Self::Slide => "slide",
            Self::Pulse => "pulse",
            Self::Brake => "brake",
        }
    }

    /// Its name on the screen, and the rest of its line.
    pub fn line(self, bindings: &KeyBindings, has_stick: bool) -> (&'static str, String) {
        let (name, words) = match self {
            Self::Ice => ("Ice", "has no grip: steer and brake before it"),
            Self::Sand => ("Sand", "halves your speed: go round, or use it to brake"),
            Self::Boost => ("Boost", "shoots you the way that it points"),
            Self::Spring => ("Spring", "throws you up: the faster you come, the further you fly"),
            Self::Ring => ("Rings", "open the finish: roll through each in turn"),
            Self::ShutFinish => ("Shut finish", "needs every ring first: hitting it is a fall"),
            Self::Slide => ("Sliding ground", "swings along its track: pass behind it"),
            Self::Pulse => ("Pulsing ground", "swells and flattens: cross when it is flat"),
            Self::Brake if has_stick => ("Brake", "by pulling back: letting go hardly slows you"),
            Self::Brake => {
                let key = keys::of(bindings, &[Action::Down]);
                return ("Brake", format!("by holding {key}: letting go hardly slows you"));
            }
        };
        (name, words.to_owned())
    }

    /// In units from the followed marble, if that is about to meet one.
    pub fn distance_ahead(self, view: &RaceView) -> Option<f64> {
        let marble = view.own().sample;
        let at = marble.position.xy();
        let next_ring = view.level.waypoints.rings_after(marble.rings_taken).first();
        let onward = next_ring.map_or(DVec2::Y, |ring| (ring.center - at).normalize_or(DVec2::Y));
        let nearest = |kind| {
            let extras = view.level.terrain.level.extras.iter().filter(|extra| extra.kind() == kind);
            extras.filter_map(|extra| distance_to(extra, at, onward)).reduce(f64::min)
        };
        let distance = match self {
            Self::Ice => nearest(ExtraKind::Ice),
            Self::Sand => nearest(ExtraKind::Sand),
            Self::Boost => nearest(ExtraKind::Boost),
            Self::Spring => nearest(ExtraKind::Spring),
            Self::Slide => nearest(ExtraKind::Slide),
            Self::Pulse => nearest(ExtraKind::Pulse),
            Self::Ring => next_ring.map(|ring| at.distance(ring.center) - ring.radius),
            Self::ShutFinish => next_ring.map(|_| HALF_LENGTH - at.y),
            Self::Brake => distance_to_fall(view),
        };
        let range =
            (WARNING_SECONDS * marble.velocity.xy().length()).clamp(WARNING_RANGE[0], WARNING_RANGE[1]);
        distance.filter(|&distance| distance <= range)
    }
}

/// To the nearest ground that a disc or a moving bump ever covers. `None` once that is all behind.
fn distance_to(extra: &Extra, at: DVec2, onward: DVec2) -> Option<f64> {
    let (to_middle, radius, sweep) = match extra {
        Extra::Disc(disc) => (at.distance(disc.center), disc.radius, DVec2::ZERO),
        Extra::Mover(mover) => (mover.least_distance(at), mover.bump.radius, mover.sweep()),
        Extra::Start(_) | Extra::Ring(_) => return None,
    };
    let far_side = (extra.center() - at).dot(onward) + sweep.dot(onward).abs() + radius;
    (far_side > 0.0).then_some(to_middle - radius)
}

/// For a fast marble that heads up the course, where pushing back is what brakes it.
fn distance_to_fall(view: &RaceView) -> Option<f64> {
    let marble = view.own().sample;
    if marble.velocity.y < BRAKING_SPEED || !marble.is_grounded {
        return None;
    }
    let ground = view.ground();
    let reach = BRAKING_SECONDS * marble.velocity.xy();
    let mut ways = (1..=BRAKING_PROBES).map(|probe| reach * f64::from(probe) / f64::from(BRAKING_PROBES));
    let is_deadly = |at: DVec2| at.y < HALF_LENGTH && (!on_field(at) || ground.height(at) <= DEADLY_HEIGHT);
    ways.find(|&way| is_deadly(marble.position.xy() + way)).map(DVec2::length)
}
