//! The decals that do for a moving bump what the light map does for a plain one: see `shaders/mover_light.wgsl`.

use std::f64::consts::TAU;

use glam::{DVec2, Vec4};

use super::{Decal, Kind, Site, Stage, sections, vector};
use crate::ground::{DEADLY_HEIGHT, FIELD};
use crate::level::Bump;
use crate::render::area::Area;
use crate::render::outline;
use crate::render::terrain::light_map::{PIT_RANGE, TO_SUN, WALL_SLOPE};

/// The darkness of the crease at a hill's foot reaches this many units beyond it.
pub const CREASE_REACH: f64 = 30.0;
/// A hill fits in a cone whose top has this share of its radius.
const CONE_TOP: f64 = 0.2;
/// Above this share of its height a hill is convex, so it has neither a crease there nor a shadow of its own.
const SKIRT_HEIGHT: f64 = 4.0 / 9.0;
/// A pit has opened all the way to its lip once its floor is this many units under the deadly height.
const OPENING_DEPTH: f64 = 30.0;

/// Of one of the stage's movers.
pub fn of_mover(stage: &Stage, index: usize) -> Option<Decal> {
    let bump = &stage.movers[index];
    if bump.height < 0.0 { of_hill(stage, bump, index) } else { of_hole(stage, bump) }
}

fn of_hill(stage: &Stage, hill: &Bump, index: usize) -> Option<Decal> {
    let peak = -hill.height;
    let to_sun = TO_SUN.as_dvec3();
    let away = -to_sun.truncate().normalize();
    let radius = hill.radius + CREASE_REACH;
    let shadow_length = peak * to_sun.truncate().length() / to_sun.z + CONE_TOP * hill.radius;
    let half_length = 0.5 * (shadow_length - radius).max(0.0);
    let area = Area { center: hill.center() + away * half_length, axis: away, half_length, radius };

    let Site { heights, still, depth } = stage.site(area)?;
    let others = stage.movers[..index].iter().chain(&stage.movers[index + 1..]);
    let [floor, foot] = sections(area, still.plus(area.heights_of(others)).intersection(heights));
    // Over a plain pit, all of it must be lifted out of the light map's darkness.
    let share = if still.lowest < 0.0 { 1.0 } else { SKIRT_HEIGHT };
    let top_radius = hill.radius * (1.0 - share * (1.0 - CONE_TOP));
    let top = Area { center: hill.center(), half_length: 0.0, radius: top_radius, ..area };
    let base = height_at(stage, hill.center()) - peak;
    Some(Decal {
        kind: Kind::Hill,
        outline: outline::of_stack(stage.view, &[floor, foot, (top, foot.1 + share * peak)]),
        depth,
        vectors: [vector(hill.center(), hill.radius, peak), Vec4::X * base as f32, Vec4::ZERO],
    })
}

fn of_hole(stage: &Stage, hole: &Bump) -> Option<Decal> {
    let opening = ((DEADLY_HEIGHT - floor_of(stage, hole)) / OPENING_DEPTH).clamp(0.0, 1.0);
    let form = Vec4::new((opening * lip_radius(hole)) as f32, opening as f32, 0.0, 0.0);
    let vectors = [vector(hole.center(), hole.radius, -hole.height), form, Vec4::ZERO];
    stage.covering(Area::round(hole.center(), hole.radius + f64::from(PIT_RANGE)), Kind::Hole, vectors)
}

fn height_at(stage: &Stage, at: DVec2) -> f64 {
    stage.scene.terrain.landscape.at(stage.scene.ground_seconds).height(at.clamp(-FIELD, FIELD))
}

/// About the lowest ground in a hole, which on a slope is not at its centre.
fn floor_of(stage: &Stage, hole: &Bump) -> f64 {
    let around = (0..6).map(|step| DVec2::from_angle(TAU * f64::from(step) / 6.0) * 0.35 * hole.radius);
    let offsets = around.chain([DVec2::ZERO]);
    offsets.map(|offset| height_at(stage, hole.center() + offset)).fold(f64::INFINITY, f64::min)
}

/// Where a hole in level ground stops being a wall; 0 if it is nowhere that steep.
/// At a share `u` of the radius its slope is `4·height·u·(1 − u²) / radius`, and this is that cubic's outer root.
fn lip_radius(hole: &Bump) -> f64 {
    let steepest_at = 1.0 / 3.0_f64.sqrt();
    let steepest = 8.0 / 3.0 * steepest_at * hole.height / hole.radius;
    if steepest < WALL_SLOPE {
        return 0.0;
    }
    2.0 * steepest_at * hole.radius * ((-WALL_SLOPE / steepest).acos() / 3.0).cos()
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
