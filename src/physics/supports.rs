//! The planes that hold the marble up, and the least change that satisfies all of them at once.
//! Solving them together, not in turn, is what keeps a marble still in a crease or a small pit.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3, Vec3Swizzles};

use super::Footing;
use super::tuning::RADIUS;
use crate::ground::{Ground, on_field};

/// Three planes fix a point; the fourth is room for a new contact.
const MAX_PLANES: usize = 4;
/// Ground within this many units of the marble's surface touches it.
const SKIN: f64 = 0.01;
/// Lifted by less than this many units, the marble cannot have been lifted deep into something else.
const SMALL_LIFT: f64 = 0.2;
const MAX_LIFTS: usize = 8;
/// Normals whose cosine is over this belong to one contact.
const SAME_CONTACT: f64 = 0.9995;

/// The half-space `normal · x ≥ offset`.
#[derive(Clone, Copy, Debug)]
struct Plane {
    normal: DVec3,
    offset: f64,
    /// How fast it moves along its normal.
    speed: f64,
}

/// A sum of pushes along the planes' normals, none of them a pull.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reaction {
    pub total: DVec3,
    pub shares: [f64; MAX_PLANES],
}

#[derive(Debug, Default)]
pub struct Supports {
    planes: ArrayVec<Plane, MAX_PLANES>,
}

impl Supports {
    /// Moves `center` out of the ground by the shortest way, or back to `last_clear` if it finds none.
    /// Moving ground may have covered that place too, and then the way out is straight up.
    pub fn separate(ground: &Ground, center: &mut DVec3, last_clear: DVec3) -> Self {
        let moves = ground.may_move_at(center.xy());
        if moves && center.z < ground.height(center.xy()) {
            lift_straight_up(ground, center);
        }
        let sunk = *center;
        let mut supports = Self::default();
        for _ in 0..MAX_LIFTS {
            ground.contacts(*center, RADIUS + SKIN, |contact| {
                let offset = contact.normal.dot(contact.point) + RADIUS;
                // A point of the ground moves only up and down.
                let speed = if moves { ground.rise(contact.point.xy()) * contact.normal.z } else { 0.0 };
                supports.add(Plane { normal: contact.normal, offset, speed }, *center);
            });
            let Some(lift) = supports.least_reaction(|plane| plane.offset - plane.normal.dot(sunk)) else {
                break;
            };
            let moved = center.distance(sunk + lift.total);
            *center = sunk + lift.total;
            // Between steep walls, a little depth sideways is a lot of height.
            let flatness = supports.planes.iter().fold(1.0, |least, plane| plane.normal.z.min(least));
            if moved < (SMALL_LIFT * flatness * flatness).max(SKIN) {
                return supports;
            }
        }
        *center = last_clear;
        if moves {
            lift_straight_up(ground, center);
        }
        supports
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.planes.is_empty()
    }

    /// With no slip yet, in the order of a [`Reaction`]'s shares.
    #[inline]
    pub fn footings(&self) -> impl Iterator<Item = Footing> {
        self.planes.iter().map(|plane| Footing { normal: plane.normal, slip: 0.0, ground_speed: plane.speed })
    }

    /// The least impulse after which `velocity` leads into no plane.
    #[inline]
    pub fn stop(&self, velocity: DVec3) -> Reaction {
        self.least_reaction(|plane| -(plane.normal.dot(velocity) - plane.speed))
            .unwrap_or(Reaction { total: -velocity, ..Reaction::default() })
    }

    /// A new plane replaces the old one of the same contact or, when there is no room, the plane that matters least.
    #[inline]
    fn add(&mut self, new: Plane, center: DVec3) {
        let gap = |plane: &Plane| plane.normal.dot(center) - plane.offset;
        if let Some(same) = self.planes.iter_mut().find(|old| old.normal.dot(new.normal) > SAME_CONTACT) {
            *same = new;
        } else if self.planes.try_push(new).is_err()
            && let Some(loosest) = self.planes.iter_mut().max_by(|a, b| gap(a).total_cmp(&gap(b)))
            && gap(loosest) > gap(&new)
        {
            *loosest = new;
        }
    }

    /// The shortest vector that goes at least `need` along every normal.
    #[inline(always)]
    fn least_reaction(&self, need: impl Fn(&Plane) -> f64) -> Option<Reaction> {
        if let [only] = self.planes[..] {
            let share = need(&only).max(0.0);
            return Some(Reaction { total: only.normal * share, shares: [share, 0.0, 0.0, 0.0] });
        }
        self.least_joint_reaction(&need)
    }

    /// At the optimum some set of at most three planes is met exactly, by pushes along their normals,
    /// so the sets are tried in turn.
    fn least_joint_reaction(&self, need: &dyn Fn(&Plane) -> f64) -> Option<Reaction> {
        (0..1_u32 << self.planes.len()).filter(|set| set.count_ones() <= 3).find_map(|set| {
            let members: ArrayVec<usize, 3> = (0..self.planes.len()).filter(|i| set >> i & 1 == 1).collect();
            let mut cosines = DMat3::IDENTITY;
            let mut needs = DVec3::ZERO;
            for (row, &i) in members.iter().enumerate() {
                needs[row] = need(&self.planes[i]);
                for (column, &j) in members.iter().enumerate() {
                    cosines.col_mut(column)[row] = self.planes[i].normal.dot(self.planes[j].normal);
                }
            }
            let shares = (cosines.determinant() > 1e-9).then(|| cosines.inverse() * needs)?;
            let mut reaction = Reaction::default();
            for (row, &i) in members.iter().enumerate() {
                reaction.shares[i] = shares[row];
                reaction.total += self.planes[i].normal * shares[row];
            }
            let meets_all = self.planes.iter().all(|p| p.normal.dot(reaction.total) >= need(p) - 1e-6);
            (meets_all && shares.min_element() >= 0.0).then_some(reaction)
        })
    }
}

fn lift_straight_up(ground: &Ground, center: &mut DVec3) {
    if on_field(center.xy()) {
        center.z = center.z.max(ground.rest_sphere(center.xy(), RADIUS).z);
    }
}
