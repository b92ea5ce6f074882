//! The points of the ground closest to a point in space, which is where a sphere touches it.
//! A crease has several, so Newton's method descends from a start beside each sharp bump.

use arrayvec::ArrayVec;
use glam::{DMat2, DVec2, DVec3, Vec3Swizzles};

use super::bump_term::BumpTerm;
use super::patch::GroundPatch;
use super::{FIELD, Ground, MAX_REACH, Surface, on_field};

/// A descent ends at a step shorter than this, in units along the surface.
const TOLERANCE: f64 = 1e-4;
const MAX_STEPS: usize = 40;
const MAX_HALVINGS: usize = 12;
/// Starts closer together than this, in units, lead to the same point.
const START_SPACING: f64 = 4.0;
/// About so many starts fit round a marble.
const MAX_SPACED_STARTS: usize = 24;
/// A descent's own arithmetic costs as much as this many bumps.
const DESCENT_WORK: usize = 8;

/// A place where the distance to the ground is least among its surroundings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub point: DVec3,
    /// From the ground toward the point asked about. On the field's edge it is not the surface's own.
    pub normal: DVec3,
    pub distance: f64,
}

impl Contact {
    #[inline]
    fn between(point: DVec3, center: DVec3) -> Self {
        let distance = point.distance(center);
        let normal = if distance > 0.0 { (center - point) / distance } else { DVec3::Z };
        Self { point, normal, distance }
    }
}

impl Ground<'_> {
    /// Reports each contact within `reach` of `center`, which must be outside the ground.
    /// One contact may be reported more than once.
    pub fn contacts(&self, center: DVec3, reach: f64, mut report: impl FnMut(Contact)) {
        debug_assert!(reach <= MAX_REACH);
        let square = self.landscape.index.square(center.xy());
        if center.z - reach > square.ceiling {
            return;
        }
        let mut offer = |point: DVec3| {
            if point.distance_squared(center) <= reach * reach {
                report(Contact::between(point, center));
            }
        };
        if let Some(point) = self.side_wall(center) {
            return offer(point);
        }

        let under = center.xy().clamp(-FIELD, FIELD);
        let moving = self.moving_near(center.xy());
        let patch = GroundPatch { index: &self.landscape.index, still: &square.terms, moving: &moving };
        let curvature_bound = patch.greatest_curvature(center.xy(), reach);
        if curvature_bound == 0.0 {
            return offer(under.extend(0.0));
        }
        offer(patch.descend(center, under));
        // Ground that curves less than the sphere can touch it in one place only.
        if curvature_bound * reach < 1.0 {
            return;
        }
        let mut tried = ArrayVec::<DVec2, 128>::new();
        for start in
            patch.within_reach(center.xy(), reach).flat_map(|term| starts_for(term, center.xy(), reach))
        {
            let is_new = tried.iter().all(|old| old.distance_squared(start) > START_SPACING * START_SPACING);
            if is_new && tried.try_push(start).is_ok() {
                offer(patch.descend(center, start.clamp(-FIELD, FIELD)));
            }
        }
    }

    /// Roughly what [`Self::contacts`] costs here, where one bump's share of one descent is 1.
    pub fn contact_work(&self, center: DVec3, reach: f64) -> usize {
        let square = self.landscape.index.square(center.xy());
        if center.z - reach > square.ceiling {
            return 0;
        }
        let moving = self.moving_near(center.xy());
        let patch = GroundPatch { index: &self.landscape.index, still: &square.terms, moving: &moving };
        let descents = match patch.greatest_curvature(center.xy(), reach) * reach {
            0.0 => 0,
            ..1.0 => 1,
            _ => 1 + patch.within_reach(center.xy(), reach).take(MAX_SPACED_STARTS).count(),
        };
        descents * (DESCENT_WORK + square.terms.len() + patch.moving.len())
    }

    /// The nearest ground at any distance. Beyond [`MAX_REACH`] it is the best of a ring of descents.
    pub fn nearest(&self, center: DVec3) -> Contact {
        let square = self.landscape.index.square(center.xy());
        let under = center.xy().clamp(-FIELD, FIELD);
        let moving = self.moving_near(center.xy());
        let patch = GroundPatch { index: &self.landscape.index, still: &square.terms, moving: &moving };
        let below = self.side_wall(center).unwrap_or_else(|| patch.descend(center, under));
        let mut best = Contact::between(below, center);
        let reach = best.distance;
        let mut consider = |contact: Contact| {
            if contact.distance < best.distance {
                best = contact;
            }
        };
        self.contacts(center, MAX_REACH, &mut consider);
        for spoke in 0..16 {
            let direction = DVec2::from_angle(f64::from(spoke) * std::f64::consts::TAU / 16.0);
            let start = under + direction * reach * if spoke % 2 == 0 { 0.9 } else { 0.5 };
            consider(Contact::between(patch.descend(center, start.clamp(-FIELD, FIELD)), center));
        }
        best
    }

    /// Where a sphere's centre comes to lie when it is lowered on to `at`, a point on the field.
    pub fn rest_sphere(&self, at: DVec2, radius: f64) -> DVec3 {
        let overlaps = |z: f64| {
            let mut overlaps = false;
            self.contacts(at.extend(z), radius, |contact| overlaps |= contact.distance < radius - 1e-9);
            overlaps
        };
        let mut low = self.height(at) + radius;
        if !overlaps(low) {
            return at.extend(low);
        }
        let mut high = self.landscape.index.square(at).ceiling + radius;
        while high - low > 1e-6 {
            let middle = 0.5 * (low + high);
            if overlaps(middle) { low = middle } else { high = middle }
        }
        at.extend(high)
    }

    /// The field is solid, so a point beside it and lower than its edge is nearest to its side.
    #[inline]
    fn side_wall(&self, center: DVec3) -> Option<DVec3> {
        let edge = center.xy().clamp(-FIELD, FIELD);
        (!on_field(center.xy()) && center.z < self.height(edge)).then(|| edge.extend(center.z))
    }
}

impl GroundPatch<'_> {
    /// Walks over the surface from `start` to a local minimum of the distance to `center`.
    fn descend(&self, center: DVec3, start: DVec2) -> DVec3 {
        let mut at = start;
        let mut surface = self.surface(start);
        'descent: for _ in 0..MAX_STEPS {
            let distance_squared = at.extend(surface.height).distance_squared(center);
            let mut step = newton_step(center, at, &surface);
            for _ in 0..MAX_HALVINGS {
                let climb = step.dot(surface.slope);
                if step.length_squared() + climb * climb < TOLERANCE * TOLERANCE {
                    break 'descent;
                }
                let mut next = (at + step).clamp(-FIELD, FIELD);
                let mut next_surface = self.surface(next);
                let steepness = next_surface.slope.length_squared();
                if steepness > 1.0 {
                    // On a curved wall a straight step lands far too high or low: slide to the height meant.
                    let excess = next_surface.height - (surface.height + climb);
                    next = (next - next_surface.slope * (excess / (1.0 + steepness))).clamp(-FIELD, FIELD);
                    next_surface = self.surface(next);
                }
                if next.extend(next_surface.height).distance_squared(center) < distance_squared {
                    at = next;
                    surface = next_surface;
                    continue 'descent;
                }
                step *= 0.4;
            }
            break;
        }
        at.extend(surface.height)
    }
}

/// Where a bump would touch a sphere over `at`: a hill on its near side, a hole on its near wall,
/// and a hole that the sphere is in the middle of all round.
fn starts_for(term: &BumpTerm, at: DVec2, reach: f64) -> impl Iterator<Item = DVec2> + use<> {
    let distance = term.center.distance(at);
    let toward = if distance > 0.0 { (term.center - at) / distance } else { DVec2::Y };
    let is_hill = term.peak > 0.0;
    let first = if is_hill { reach.min(distance) } else { -reach.min(term.radius - distance) };
    let across = toward * reach.min(term.radius + distance);
    let count = if !is_hill && distance < 2.0 * reach { 4 } else { 1 };
    [toward * first, across, across.perp(), -across.perp()].into_iter().take(count).map(move |way| at + way)
}

/// Half the squared distance is `(|p − c|² + e²)/2`, with `e` the centre's height over the surface `h` at `p`.
/// Its gradient is `p − c − e·∇h` and its Hessian `I + ∇h·∇hᵀ − e·∇²h`. Where that is not positive, the
/// last term is dropped, which steps to the closest point of the tangent plane.
#[inline]
fn newton_step(center: DVec3, at: DVec2, surface: &Surface) -> DVec2 {
    let clearance = center.z - surface.height;
    let slope = surface.slope;
    let gradient = at - center.xy() - slope * clearance;
    let planar = DMat2::IDENTITY + DMat2::from_cols(slope * slope.x, slope * slope.y);
    let full = planar - surface.curvature * clearance;
    let is_positive = full.x_axis.x > 0.0 && full.determinant() > 0.02 * planar.determinant();
    let hessian = if is_positive { full } else { planar };

    let step = -(hessian.inverse() * gradient);
    let leaves_field = at.abs().cmpge(FIELD) & (step * at).cmpgt(DVec2::ZERO);
    if !leaves_field.any() {
        return step;
    }
    let along_edge = -gradient / DVec2::new(hessian.x_axis.x, hessian.y_axis.y);
    DVec2::select(leaves_field, DVec2::ZERO, along_edge)
}
