//! Where to look from at a marble that stands still: the least turn of the camera round it
//! that shows the marble and the ground ahead, with no hillside filling the picture.

use std::ops::Range;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::Lens;
use super::rig::Rig;
use crate::ground::{DEADLY_HEIGHT, FIELD, Ground, on_field};
use crate::physics::tuning::RADIUS;
use crate::render::Camera;

/// What is tried, in degrees and as factors. A wider swing would turn the controls too far.
const RISES: [f64; 4] = [0.0, 14.0, 28.0, 42.0];
const SWINGS: [f64; 5] = [0.0, 14.0, -14.0, 28.0, -28.0];
const REACHES: [f64; 6] = [1.0, 1.4, 1.9, 2.6, 0.7, 0.45];
/// What it costs to lose all of the marble, of the way on, of the picture and of its middle.
const MARBLE_COST: f64 = 90.0;
const WAY_COST: f64 = 13.0;
const PICTURE_COST: f64 = 12.0;
const WALL_COST: f64 = 14.0;
/// The eye keeps this many units from the ground.
const CLEARANCE: f64 = 80.0;
/// Units between the points at which a line of sight is tried.
const STEP: f64 = 12.0;
/// The way on is the low, live ground this far from the marble, at these degrees from straight ahead.
const AHEAD: [f64; 4] = [100.0, 200.0, 320.0, 460.0];
const BEARINGS: [f64; 9] = [-52.0, -38.0, -24.0, -12.0, 0.0, 12.0, 24.0, 38.0, 52.0];
/// Ground is in the way if it is this much higher than the marble.
const TALL: f64 = 70.0;
/// Such ground fills the picture within this share of the marble's distance,
/// and walls it off in the middle half of the picture up to this many units from the marble.
const NEAR: f64 = 0.8;
const WALL_RANGE: f64 = 330.0;
const PICTURE: UVec2 = UVec2::new(12, 9);

/// How the whole camera is turned about the marble, which so stays at its place in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vantage {
    /// In degrees: upward, and to the right.
    rise: f64,
    swing: f64,
    /// A factor on its distance.
    reach: f64,
}

impl Vantage {
    pub const USUAL: Self = Self { rise: 0.0, swing: 0.0, reach: 1.0 };

    /// `usual` is the camera as it would be on open ground.
    pub fn find(ground: &Ground, marble: DVec3, usual: Rig) -> Self {
        let mut best = Self::USUAL;
        let mut least_cost = f64::INFINITY;
        // A camera that is set low must be able to rise as high as the usual one.
        let lowness = (Rig::new(Lens::default(), 0.0).elevation() - usual.elevation()).max(0.0);
        for vantage in Self::all(lowness) {
            if vantage.oddness() >= least_cost {
                continue;
            }
            let camera = vantage.turn(usual).camera(marble, Lens::default().fov);
            let cost = vantage.oddness() + cost_of(ground, marble, camera, least_cost - vantage.oddness());
            if cost < least_cost {
                best = vantage;
                least_cost = cost;
            }
        }
        best
    }

    pub fn turn(self, rig: Rig) -> Rig {
        rig.raised(self.rise).swung(self.swing).scaled(self.reach)
    }

    /// With a rise of this many degrees or more.
    pub fn at_least(self, rise: f64) -> Self {
        Self { rise: self.rise.max(rise), ..self }
    }

    pub fn lerp(self, other: Self, share: f64) -> Self {
        let mix = |from: f64, to: f64| from + (to - from) * share;
        Self {
            rise: mix(self.rise, other.rise),
            swing: mix(self.swing, other.swing),
            reach: mix(self.reach, other.reach),
        }
    }

    fn all(extra_rise: f64) -> impl Iterator<Item = Self> {
        let rises = RISES.map(|rise| if rise > 0.0 { rise + extra_rise } else { rise });
        let turns = rises.into_iter().flat_map(|rise| SWINGS.map(|swing| (rise, swing)));
        turns.flat_map(|(rise, swing)| REACHES.map(|reach| Self { rise, swing, reach }))
    }

    /// The cost of leaving the usual view.
    fn oddness(self) -> f64 {
        if self == Self::USUAL {
            return 0.0;
        }
        // From close by, little of the course is seen.
        let per_reach = if self.reach < 1.0 { 3.5 } else { 0.6 };
        0.2 + self.rise / 100.0 + self.swing.abs() / 100.0 + per_reach * self.reach.ln().abs()
    }
}

/// It stops counting at `enough`.
fn cost_of(ground: &Ground, marble: DVec3, camera: Camera, enough: f64) -> f64 {
    type Loss = fn(&Ground, DVec3, Camera) -> f64;
    const LOSSES: [(f64, Loss); 4] = [
        (MARBLE_COST, marble_lost),
        (WAY_COST, way_lost),
        (WALL_COST, walled_off),
        (PICTURE_COST, picture_filled),
    ];
    let height = camera.eye.z - ground.height(camera.eye.xy().clamp(-FIELD, FIELD));
    if height < CLEARANCE || ground.nearest(camera.eye).distance < CLEARANCE {
        return f64::INFINITY;
    }
    let mut sum = 0.0;
    for (cost, loss) in LOSSES {
        if sum < enough {
            // Squared, so that a small loss leaves the camera where it is.
            sum += cost * loss(ground, marble, camera).powi(2);
        }
    }
    sum
}

fn marble_lost(ground: &Ground, marble: DVec3, camera: Camera) -> f64 {
    let outline = [DVec3::NEG_X, 0.3 * DVec3::NEG_Z, DVec3::X].map(|side| marble + side * RADIUS);
    share_where(outline, |point| !is_in_sight(ground, camera.eye, point))
}

/// The share of the places that the marble might roll to next at which it would not be seen.
fn way_lost(ground: &Ground, marble: DVec3, camera: Camera) -> f64 {
    let view = camera.view(PICTURE);
    let ways = BEARINGS.map(|degrees| DVec2::from_angle(degrees.to_radians()).perp());
    let places = AHEAD.into_iter().flat_map(|far| ways.map(|way| marble.xy() + way * far));
    let floors = places.filter(|&at| on_field(at)).map(|at| at.extend(ground.height(at)));
    let points = floors
        .filter(|floor| (DEADLY_HEIGHT..marble.z + TALL).contains(&floor.z))
        .map(|floor| floor + DVec3::Z * RADIUS);
    share_where(points, |point| {
        let clip = view.clip(point);
        clip.xy().abs().max_element() > clip.z || !is_in_sight(ground, camera.eye, point)
    })
}

fn picture_filled(ground: &Ground, marble: DVec3, camera: Camera) -> f64 {
    let range = camera.eye.distance(marble) * NEAR;
    share_where(rays(camera, 0..PICTURE.x), |ray| {
        first_hit(ground, camera.eye, camera.eye + ray * range).is_some_and(|hit| hit.z > marble.z + TALL)
    })
}

fn walled_off(ground: &Ground, marble: DVec3, camera: Camera) -> f64 {
    let range = camera.eye.distance(marble) + WALL_RANGE;
    let is_wall = |hit: DVec3| hit.z > marble.z + TALL && hit.xy().distance(marble.xy()) < WALL_RANGE;
    share_where(rays(camera, PICTURE.x / 4..3 * PICTURE.x / 4), |ray| {
        first_hit(ground, camera.eye, camera.eye + ray * range).is_some_and(is_wall)
    })
}

/// Of unit length, through each cell of these columns of the picture.
fn rays(camera: Camera, columns: Range<u32>) -> impl Iterator<Item = DVec3> {
    let view = camera.view(PICTURE);
    let cells = columns.flat_map(|column| (0..PICTURE.y).map(move |row| UVec2::new(column, row)));
    cells.map(move |cell| view.ray((cell.as_dvec2() + 0.5) / PICTURE.as_dvec2()).normalize())
}

pub fn is_in_sight(ground: &Ground, eye: DVec3, point: DVec3) -> bool {
    first_hit(ground, eye, point).is_none()
}

fn first_hit(ground: &Ground, from: DVec3, to: DVec3) -> Option<DVec3> {
    let steps = (from.distance(to) / STEP) as u32;
    let mut points = (1..steps).map(|step| from.lerp(to, f64::from(step) / f64::from(steps)));
    points.find(|point| on_field(point.xy()) && point.z < ground.height(point.xy()))
}

/// 0 if there are no items.
fn share_where<T>(items: impl IntoIterator<Item = T>, is_so: impl Fn(T) -> bool) -> f64 {
    let answers: Vec<bool> = items.into_iter().map(is_so).collect();
    answers.iter().filter(|&&answer| answer).count() as f64 / answers.len().max(1) as f64
}
