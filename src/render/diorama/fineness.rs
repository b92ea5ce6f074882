//! What each quality spends on a diorama.

use crate::render::Quality;

#[derive(Clone, Copy)]
pub struct Fineness {
    /// For each pixel. In software, four cost more than all the rest of a frame.
    pub samples: u32,
    /// Of a cylinder. The other round shapes follow.
    pub sides: u16,
    /// Of grass, on each cell of a lawn.
    pub blades: u32,
    /// Texels each way.
    pub shade_side: u32,
    /// Materials blend between their sizes.
    pub is_filtered: bool,
}

impl Fineness {
    pub fn of(quality: Quality) -> Self {
        let medium = Self { samples: 4, sides: 24, blades: 48, shade_side: 1024, is_filtered: true };
        match quality {
            Quality::Low => Self { samples: 1, sides: 14, blades: 8, shade_side: 384, is_filtered: false },
            Quality::Medium => medium,
            Quality::High => Self { sides: 36, blades: 120, shade_side: 2048, ..medium },
        }
    }
}
