//! The F3 overlay: the true normal and tangent where the marble touches the ground.
//! In the air they are dimmed, at the nearest ground.

use glam::DVec3;

use crate::ground::Ground;
use crate::level::{Color, HALF_LENGTH};
use crate::render::{Light, Rod};
use crate::view::animation::MarblePose;

pub const NORMAL_COLOR: Color = Color([70, 225, 255]);
pub const TANGENT_COLOR: Color = Color([255, 110, 230]);
const LENGTH: f64 = 120.0;
/// Slower than this, in units/s, the marble is at rest.
const AT_REST: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub point: DVec3,
    pub normal: DVec3,
    /// Along the marble's way; at rest, downhill or else up the course.
    pub tangent: DVec3,
    pub is_touching: bool,
}

impl Frame {
    pub fn at(ground: &Ground, pose: MarblePose) -> Self {
        let contact = ground.nearest(pose.position);
        let is_on_platform = pose.position.y > HALF_LENGTH;
        let (point, normal) = if is_on_platform {
            (pose.position.with_z(0.0), DVec3::Z)
        } else {
            (contact.point, contact.normal)
        };
        let ways = [(pose.velocity, AT_REST), (DVec3::NEG_Z, 1e-3), (DVec3::Y, 0.0)];
        let mut along_ground =
            ways.into_iter().map(|(way, least)| (way.reject_from_normalized(normal), least));
        let tangent = along_ground
            .find(|(way, least)| way.length() > *least)
            .map_or(DVec3::X, |(way, _)| way.normalize());
        Self { point, normal, tangent, is_touching: pose.is_grounded }
    }

    pub fn arrows(self) -> impl Iterator<Item = Rod> {
        let opacity = if self.is_touching { 1.0 } else { 0.45 };
        [(self.tangent, TANGENT_COLOR), (self.normal, NORMAL_COLOR)].into_iter().flat_map(
            move |(way, color)| {
                let at = |share: f64| self.point + way * (LENGTH * share);
                let shaft =
                    Rod { opacity, glow: 0.7, through: 0.8, ..Rod::new(at(0.0), at(0.8), 2.2, color.into()) };
                let head = Rod { ends: [at(0.8), at(1.0)], radii: [7.0, 0.3], ..shaft };
                // A dark casing keeps them clear on a ground of their own colour.
                let casing = |rod: Rod| Rod {
                    radii: rod.radii.map(|radius| radius + 1.2),
                    color: Light::splat(0.005),
                    ..rod
                };
                [casing(shaft), casing(head), shaft, head]
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;

    use super::*;
    use crate::ground::Landscape;
    use crate::ground::testing::bump;

    #[test]
    fn the_tangent_follows_the_marble_or_else_the_slope_or_else_the_course() {
        let landscape = Landscape::of_bumps(&[bump(0.0, 0.0, 200.0, -200.0)]);
        let ground = landscape.still();
        let resting = |x: f64| MarblePose::at_rest(ground.rest_sphere(DVec2::new(x, 0.0), 20.0));
        assert_eq!(Frame::at(&ground, resting(400.0)).tangent, DVec3::Y);

        let on_slope = Frame::at(&ground, resting(120.0));
        assert!(on_slope.tangent.x > 0.3 && on_slope.tangent.z < -0.5 && on_slope.point.x < 110.0);
        assert!(on_slope.normal.distance(ground.surface(on_slope.point.truncate()).normal()) < 1e-4);

        let crossing = Frame::at(&ground, MarblePose { velocity: DVec3::NEG_Y * 50.0, ..resting(120.0) });
        assert!(crossing.tangent.distance(DVec3::NEG_Y) < 1e-6);
    }
}
