//! A level's colours as they are drawn, and its world. A level that names none gets the one that suits its colours.

use glam::Vec3;

use super::Light;
use super::look::Look;
use crate::level::{Level, World};

/// Each world is for the hues up to so many degrees: by day, and by night, when the colours are dark.
const WHEEL: [(f32, World, World); 7] = [
    (55.0, World::Canyon, World::Inferno),
    (165.0, World::Meadow, World::Garden),
    (225.0, World::Glacier, World::Aurora),
    (245.0, World::Glacier, World::Cosmos),
    (300.0, World::Lagoon, World::Cosmos),
    (345.0, World::Summit, World::Cosmos),
    (360.0, World::Canyon, World::Inferno),
];
/// For colours that have no hue.
const NEUTRAL: (World, World) = (World::Meadow, World::Storm);
/// Squares whose luminance is less are for the night.
const DARK: f32 = 0.14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mood {
    pub even: Light,
    pub odd: Light,
    pub kerb: Light,
    pub world: World,
}

impl Mood {
    pub fn of(level: &Level) -> Self {
        let even = Light::from(level.even);
        let odd = Light::from(level.odd);
        let world = level.world.unwrap_or_else(|| world_for(even, odd));

        // Even black shows its shape, and even equal colours show that the marble moves.
        let even = 0.012 + 0.95 * even;
        let odd = 0.012 + 0.95 * odd;
        let odd =
            if even.map(f32::sqrt).distance(odd.map(f32::sqrt)) < 0.04 { 0.8 * odd + 0.02 } else { odd };
        let marble = Light::from(level.marble);
        let kerb = if luminance(marble) < 0.45 { marble } else { 0.45 * marble * marble };
        Self { even, odd, kerb, world }
    }

    pub(super) fn look(&self) -> &'static Look {
        Look::of(self.world)
    }
}

fn world_for(even: Light, odd: Light) -> World {
    let vivid = if chroma(even) >= chroma(odd) { even } else { odd };
    let by_hue =
        WHEEL.iter().find(|(last_hue, ..)| hue(vivid) <= *last_hue).filter(|_| chroma(vivid) >= 0.08);
    let (day, night) = by_hue.map_or(NEUTRAL, |&(_, day, night)| (day, night));
    let darker = luminance(even).min(luminance(odd));
    if darker.midpoint(luminance(even.midpoint(odd))) < DARK { night } else { day }
}

fn luminance(light: Light) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

fn chroma(light: Light) -> f32 {
    light.max_element().sqrt() - light.min_element().sqrt()
}

/// In degrees, from red through green and blue.
fn hue(light: Light) -> f32 {
    let [red, green, blue] = light.to_array().map(f32::sqrt);
    (3.0_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::built_in;

    #[test]
    fn a_copy_of_a_built_in_level_gets_its_world_from_its_colours_unless_it_names_another() {
        for each in &built_in::levels()[..5] {
            let naming = |world| Mood::of(&Level { world, ..Level::clone(&each.level) }).world;
            assert_eq!(Some(naming(None)), each.level.world, "{}", each.listed.name);
            assert_eq!(naming(Some(World::Storm)), World::Storm);
        }
    }
}
