//! A floor of grass in square cells, each with a light of its own, and mist wherever there is none.

use glam::{IVec2, UVec2, Vec2};

/// Texels each way in the map of cells, whose rim stays mist. Mirrors `LAWN_SIDE` in shaders/diorama.wgsl.
pub const MAP_SIDE: u32 = 96;

/// Each is a share from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LawnCell {
    /// How far the mist has lifted.
    pub clear: f32,
    /// From dim to moonlit.
    pub lit: f32,
    /// From moonlight to that of a lantern.
    pub warm: f32,
    /// How much of the grass has worn away.
    pub bare: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Lawn {
    /// Cells further than half of [`MAP_SIDE`] from here are not drawn.
    pub middle: IVec2,
    /// Each with its middle. Those left out are mist.
    pub cells: Vec<(IVec2, LawnCell)>,
}

impl Lawn {
    /// The middle of the first texel.
    pub(super) fn corner(&self) -> Vec2 {
        (self.middle - MAP_SIDE as i32 / 2).as_vec2()
    }

    pub(super) fn texels(&self) -> Vec<[u8; 4]> {
        let mut texels = vec![[0; 4]; (MAP_SIDE * MAP_SIDE) as usize];
        let corner = self.corner().as_ivec2();
        for &(place, LawnCell { clear, lit, warm, bare }) in &self.cells {
            let Ok(texel) = UVec2::try_from(place - corner) else { continue };
            if texel.min_element() > 0 && texel.max_element() < MAP_SIDE - 1 {
                let bytes = [clear, lit, warm, bare].map(|share| (255.0 * share).round() as u8);
                texels[(texel.y * MAP_SIDE + texel.x) as usize] = bytes;
            }
        }
        texels
    }
}
