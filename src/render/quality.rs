//! The three presets, and what each asks of the renderer.

use wgpu::DeviceType;

use super::gpu::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Quality {
    /// For software rendering
    Low,
    /// Adds glass, mirrors, gloss, lamplight, bloom and sharper textures
    Medium,
    /// Adds supersampling and thicker weather
    High,
}

impl Quality {
    pub fn for_adapter(gpu: &Gpu) -> Self {
        match gpu.adapter.get_info().device_type {
            DeviceType::Cpu => Self::Low,
            DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    /// The ground's resolution, relative to the picture's, when there is time for it.
    pub fn best_scale(self) -> f64 {
        if self == Self::High { 2.0 } else { 1.0 }
    }

    /// When there is time for them.
    pub fn has_effects(self) -> bool {
        self != Self::Low
    }

    /// Not a power of two, whose rows would all compete for the same lines of a processor's cache,
    /// and within the 2048 that every adapter allows.
    pub(super) fn sky_size(self) -> u32 {
        match self {
            Self::Low => 1008,
            Self::Medium => 1392,
            Self::High => 2032,
        }
    }

    pub(super) fn tile_size(self) -> u32 {
        if self == Self::Low { 512 } else { 1024 }
    }

    /// How many times a world's count of motes it draws, with its effects.
    pub(super) fn weather_density(self) -> u32 {
        match self {
            Self::Low => 1,
            Self::Medium => 4,
            Self::High => 7,
        }
    }
}
