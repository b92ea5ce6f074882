//! The decals that do for a moving bump what the light map does for a plain one: see `shaders/mover_light.wgsl`.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::{Decal, Kind, Placement, Site, sections, vector};
use crate::ground::{DEADLY_HEIGHT, FIELD};
use crate::level::Bump;
use crate::render::area::Area;
use crate::render::outline;
use crate::render::terrain::light_map::{PIT_RANGE, WALL_SLOPE};

/// The darkness of the crease at a hill's foot reaches this many units beyond it.
pub const CREASE_REACH: f64 = 30.0;
/// The light map darkens ground that lies under its blurred self, which is about this many times its Laplacian.
const CREASE_DEPTH: f64 = 350.0;
/// A crease that is fewer units deep than this can hardly be seen, and is left out.
const FAINT_CREASE: f64 = 22.0;
/// A hill fits in a cone whose top has this share of its radius.
const CONE_TOP: f64 = 0.2;
/// Above this share of its height a hill is convex, so it has neither a crease there nor a shadow of its own.
const SKIRT_HEIGHT: f64 = 4.0 / 9.0;
/// A bump is steepest at this share of its radius: 1/√3.
const STEEPEST_AT: f64 = 0.577_350_269_189_625_8;
/// A pit has opened all the way to its lip once its floor is this many units under the deadly height.
const OPENING_DEPTH: f64 = 30.0;

/// Of one of the placement's movers.
pub fn of_mover(placement: &Placement, index: usize) -> Option<Decal> {
    let bump = &placement.movers[index];
    let reach = (bump.radius + CREASE_REACH).max(Sun::of(placement).shadow_length(bump));
    if !placement.may_show(Area::round(bump.center(), reach)) {
        return None;
    }
    if bump.height < 0.0 { of_hill(placement, bump, index) } else { of_hole(placement, bump) }
}

fn of_hill(placement: &Placement, hill: &Bump, index: usize) -> Option<Decal> {
    let sun = Sun::of(placement);
    let peak = -hill.height;
    let crease = crease_depth(hill);
    let disc = Area::round(hill.center(), hill.radius + CREASE_REACH);
    // Over a plain pit, all of it must be lifted out of the light map's darkness.
    let is_over_pit = placement.scene.terrain.cells.heights_within(disc.rect()).lowest < 0.0;
    let share = if is_over_pit { 1.0 } else { SKIRT_HEIGHT };
    let (area, top) = if is_over_pit || crease > 0.0 {
        let top_radius = hill.radius * (1.0 - share * (1.0 - CONE_TOP));
        let area = sun.along_shadow(hill, 0.0, sun.shadow_length(hill) - disc.radius, disc.radius);
        (area, sun.along_shadow(hill, 0.0, 0.0, top_radius))
    } else {
        let width = sun.shadow_half_width(hill)?;
        let start = 0.5 * hill.radius;
        let radius = width + 0.1 * hill.radius;
        let area = sun.along_shadow(hill, start, sun.shadow_length(hill) - 0.5 * width, radius);
        (area, sun.along_shadow(hill, start, start, radius))
    };

    let Site { heights, still, ranks } = placement.site(area)?;
    let others = placement.movers[..index].iter().chain(&placement.movers[index + 1..]);
    let [floor, foot] = sections(area, still.plus(area.heights_of(others)).intersection(heights));
    let base = height_at(placement, hill.center()) - peak;
    Some(Decal {
        kind: Kind::Hill,
        outline: outline::of_stack(placement.view, &[floor, foot, (top, foot.1 + share * peak)]),
        ranks,
        vectors: [
            vector(hill.center(), hill.radius, peak),
            Vec4::new(base as f32, crease as f32, 0.0, 0.0),
            Vec4::ZERO,
        ],
    })
}

/// `None` for a mere dip.
fn of_hole(placement: &Placement, hole: &Bump) -> Option<Decal> {
    let opening = ((DEADLY_HEIGHT - floor_of(placement, hole)) / OPENING_DEPTH).min(1.0);
    if opening <= 0.0 {
        return None;
    }
    let place = vector(hole.center(), hole.radius, opening * lip_radius(hole));
    let area = Area::round(hole.center(), hole.radius + f64::from(PIT_RANGE));
    placement.covering(area, Kind::Hole, [place, Vec4::ZERO, Vec4::ZERO])
}

struct Sun {
    /// The way that shadows fall.
    away: DVec2,
    slope: f64,
}

impl Sun {
    fn of(placement: &Placement) -> Self {
        let to_sun = placement.scene.terrain.mood.look().to_sun().as_dvec3();
        Self { away: -to_sun.truncate().normalize(), slope: to_sun.z / to_sun.truncate().length() }
    }

    /// Around the line between two distances from a hill's centre, away from the sun.
    fn along_shadow(&self, hill: &Bump, start: f64, end: f64, radius: f64) -> Area {
        let half_length = 0.5 * (end - start).max(0.0);
        Area {
            center: hill.center() + self.away * (start + half_length),
            axis: self.away,
            half_length,
            radius,
        }
    }

    /// At most, from the hill's centre.
    fn shadow_length(&self, hill: &Bump) -> f64 {
        -hill.height / self.slope + CONE_TOP * hill.radius
    }

    /// `None` if it is nowhere steeper than the sunbeams.
    /// Along a beam on which its closeness comes to `p`, it is `p^1.5` as steep as through its centre.
    fn shadow_half_width(&self, hill: &Bump) -> Option<f64> {
        let least_closeness = (self.slope / steepest_slope(hill)).powf(2.0 / 3.0);
        (least_closeness < 1.0).then(|| hill.radius * (1.0 - least_closeness).sqrt())
    }
}

/// At a hill's edge, where its Laplacian is `8·peak / radius²`. The blur flattens a narrow one.
fn crease_depth(hill: &Bump) -> f64 {
    let depth = -8.0 * CREASE_DEPTH * hill.height / (hill.radius * hill.radius + 8.0 * CREASE_DEPTH);
    depth.min(2.0 * (depth - FAINT_CREASE)).max(0.0)
}

fn steepest_slope(bump: &Bump) -> f64 {
    8.0 / 3.0 * STEEPEST_AT * bump.height.abs() / bump.radius
}

fn height_at(placement: &Placement, at: DVec2) -> f64 {
    placement.scene.terrain.landscape.at(placement.scene.ground_seconds).height(at.clamp(-FIELD, FIELD))
}

/// About the lowest ground in a hole, which on a slope is not at its centre.
fn floor_of(placement: &Placement, hole: &Bump) -> f64 {
    let around = (0..6).map(|step| DVec2::from_angle(TAU * f64::from(step) / 6.0) * 0.35 * hole.radius);
    let offsets = around.chain([DVec2::ZERO]);
    offsets.map(|offset| height_at(placement, hole.center() + offset)).fold(f64::INFINITY, f64::min)
}

/// Where a hole in level ground stops being a wall; 0 if it is nowhere that steep.
/// At a share `u` of the radius its slope is `4·height·u·(1 − u²) / radius`, and this is that cubic's outer root.
fn lip_radius(hole: &Bump) -> f64 {
    let steepest = steepest_slope(hole);
    if steepest < WALL_SLOPE {
        return 0.0;
    }
    2.0 * STEEPEST_AT * hole.radius * ((-WALL_SLOPE / steepest).acos() / 3.0).cos()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::Landscape;
    use crate::ground::testing::bump;

    #[test]
    fn a_lip_is_where_the_wall_ends() {
        for (radius, depth) in [(240.0, 400.0), (300.0, 70.0), (30.0, 2000.0)] {
            let hole = bump(0.0, 0.0, radius, depth);
            let lip = lip_radius(&hole);
            let slope = Landscape::of_bumps(&[hole]).still().surface(DVec2::X * lip).slope.x;
            assert!((slope - WALL_SLOPE).abs() < 1e-6 && lip > 0.58 * radius, "{slope} at {lip}");
        }
        assert_eq!(lip_radius(&bump(0.0, 0.0, 900.0, 100.0)), 0.0);
    }
}
