//! What is inside a marble. `shaders/patterns.wgsl` draws each by its number here.

/// The first eight tell marbles apart without their colours. The rest have colours of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pattern {
    #[default]
    Swirl,
    Stripes,
    Spots,
    Checks,
    Halves,
    Belt,
    Segments,
    Cage,
    Star,
    Eye,
    Flame,
    Lightning,
    Galaxy,
    GoldLeaf,
}

impl Pattern {
    /// In the order of their numbers.
    #[cfg(test)]
    pub const ALL: [Self; 14] = [
        Self::Swirl,
        Self::Stripes,
        Self::Spots,
        Self::Checks,
        Self::Halves,
        Self::Belt,
        Self::Segments,
        Self::Cage,
        Self::Star,
        Self::Eye,
        Self::Flame,
        Self::Lightning,
        Self::Galaxy,
        Self::GoldLeaf,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Swirl => "Swirl",
            Self::Stripes => "Stripes",
            Self::Spots => "Spots",
            Self::Checks => "Checks",
            Self::Halves => "Halves",
            Self::Belt => "Belt",
            Self::Segments => "Segments",
            Self::Cage => "Cage",
            Self::Star => "Star",
            Self::Eye => "Dragon's eye",
            Self::Flame => "Flame",
            Self::Lightning => "Lightning",
            Self::Galaxy => "Galaxy",
            Self::GoldLeaf => "Gold leaf",
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{DQuat, DVec3};

    use super::*;
    use crate::ground::testing::level_of;
    use crate::render::tests::draw;
    use crate::render::{Ball, Camera, Detail, Light, Scene, Sight, Terrain};

    #[test]
    fn no_two_patterns_look_alike() {
        let terrain = Terrain::new(Arc::new(level_of("")), Detail::Full);
        let center = DVec3::new(0.0, -5900.0, 20.0);
        let camera = Camera { eye: center + DVec3::new(0.0, -90.0, 50.0), target: center, fov: 26.0 };
        let pictures = Pattern::ALL.map(|pattern| {
            let mut scene = Scene::new(Arc::clone(&terrain), camera, Sight::default());
            scene.balls.push(Ball {
                center,
                radius: 20.0,
                turn: DQuat::from_rotation_y(0.7),
                color: Light::new(0.8, 0.03, 0.04),
                pattern,
                opacity: 1.0,
                floor: 0.0,
                shows_through: false,
            });
            draw(&scene).1
        });
        for (number, picture) in pictures.iter().enumerate() {
            assert_eq!(Pattern::ALL[number] as usize, number);
            for (other, earlier) in Pattern::ALL.iter().zip(&pictures[..number]) {
                let differs = |(a, b): &(&[u8; 3], &[u8; 3])| a[1].abs_diff(b[1]) > 40;
                let count = picture.iter().zip(earlier).filter(differs).count();
                assert!(count > 2000, "{:?} and {other:?} differ in {count} pixels", Pattern::ALL[number]);
            }
        }
    }
}
