//! The manners of the five cups: their parts, their lengths and their looks.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::parts::{Part, control, gravity, motion, surface};
use crate::level::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    Gravity,
    Control,
    Surface,
    Motion,
    Grand,
}

/// Even squares, odd squares and marble.
type Palette = [[u8; 3]; 3];

impl Style {
    pub const ALL: [Self; 5] = [Self::Gravity, Self::Control, Self::Surface, Self::Motion, Self::Grand];

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gravity => "gravity",
            Self::Control => "control",
            Self::Surface => "surface",
            Self::Motion => "motion",
            Self::Grand => "grand",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|style| style.name() == name)
    }

    pub(super) fn world(self) -> World {
        match self {
            Self::Gravity => World::Summit,
            Self::Control => World::Garden,
            Self::Surface => World::Aurora,
            Self::Motion => World::Storm,
            Self::Grand => World::Cosmos,
        }
    }

    /// In units from the start to the finish. `None` keeps the usual start, and so the 1998 format.
    pub(super) fn lengths(self) -> Option<Range<f64>> {
        match self {
            Self::Gravity => None,
            Self::Control => Some(5500.0..9500.0),
            Self::Surface | Self::Motion => Some(8000.0..11_900.0),
            Self::Grand => Some(10_500.0..11_900.0),
        }
    }

    pub(super) fn fewest_parts(self) -> usize {
        match self {
            Self::Gravity | Self::Control => 3,
            Self::Surface | Self::Motion | Self::Grand => 4,
        }
    }

    /// The share of its drafts that begin with a descent.
    pub(super) fn descents(self) -> f64 {
        match self {
            Self::Gravity => 1.0,
            Self::Grand => 0.6,
            Self::Control | Self::Surface | Self::Motion => 0.0,
        }
    }

    /// A level takes a part from each of these in turn.
    pub(super) fn families(self) -> &'static [&'static [Part]] {
        match self {
            Self::Gravity => &[gravity::PARTS],
            Self::Control => &[control::PARTS],
            Self::Surface => &[surface::PARTS],
            Self::Motion => &[motion::PARTS],
            Self::Grand => &[motion::PARTS, surface::PARTS, control::PARTS, gravity::PARTS],
        }
    }

    pub(super) fn palettes(self) -> [Palette; 4] {
        match self {
            Self::Gravity => [
                [[206, 160, 92], [240, 212, 156], [36, 92, 220]],
                [[112, 146, 96], [184, 204, 148], [236, 64, 52]],
                [[132, 142, 170], [206, 212, 228], [255, 104, 32]],
                [[188, 116, 84], [232, 184, 144], [20, 130, 170]],
            ],
            Self::Control => [
                [[214, 128, 152], [246, 200, 206], [20, 128, 120]],
                [[104, 164, 120], [190, 222, 176], [226, 44, 110]],
                [[156, 132, 204], [212, 198, 238], [250, 150, 24]],
                [[222, 150, 118], [248, 214, 184], [56, 80, 200]],
            ],
            Self::Surface => [
                [[72, 104, 164], [120, 152, 204], [255, 96, 72]],
                [[60, 128, 124], [108, 172, 160], [255, 84, 150]],
                [[112, 92, 168], [158, 140, 206], [170, 255, 90]],
                [[96, 112, 132], [144, 160, 178], [255, 64, 64]],
            ],
            Self::Motion => [
                [[104, 124, 144], [170, 186, 200], [255, 196, 32]],
                [[76, 134, 140], [150, 194, 190], [255, 104, 48]],
                [[150, 112, 92], [204, 176, 148], [40, 200, 255]],
                [[112, 132, 100], [178, 192, 156], [240, 56, 72]],
            ],
            Self::Grand => [
                [[116, 84, 180], [172, 146, 224], [255, 214, 56]],
                [[168, 76, 140], [216, 140, 188], [96, 255, 220]],
                [[72, 96, 188], [132, 156, 228], [255, 120, 60]],
                [[124, 124, 148], [188, 188, 208], [255, 56, 120]],
            ],
        }
    }
}
