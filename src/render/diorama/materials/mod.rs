//! What solids are made of. Each material is a picture that repeats, halved again and again.

mod noise;
mod painting;

use glam::{UVec2, Vec4};
use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::render::gpu::Gpu;
use crate::render::targets::descriptor;

pub const MATERIAL_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
/// Texels each way, and how many sizes there are.
const SIDE: usize = 256;
const LEVELS: u32 = 6;

/// It varies a solid's colour, and leaves the average about as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Material {
    Plain,
    Fur,
    Rock,
    Leaves,
    Bricks,
    Paving,
    Wood,
    Grass,
    Cloud,
}

impl Material {
    pub(super) const COUNT: usize = Self::Cloud as usize + 1;

    /// The units after which it repeats.
    pub(super) fn period(self) -> f32 {
        match self {
            Self::Plain | Self::Bricks => 1.0,
            Self::Fur | Self::Rock | Self::Leaves | Self::Paving | Self::Wood => 2.0,
            Self::Grass | Self::Cloud => 4.0,
        }
    }

    /// Its lines run level on an upright side. The others hang down the sides as a cloth would.
    pub(super) fn has_courses(self) -> bool {
        matches!(self, Self::Bricks | Self::Wood)
    }
}

pub fn load(gpu: &Gpu, material: Material) -> TextureView {
    let usage = TextureUsages::COPY_DST | TextureUsages::TEXTURE_BINDING;
    let plain = descriptor(UVec2::splat(SIDE as u32), MATERIAL_FORMAT, usage);
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor { mip_level_count: LEVELS, ..plain });
    let mut texels = painting::paint(material);
    for mip_level in 0..LEVELS {
        let side = SIDE >> mip_level;
        let bytes = Vec::from_iter(
            texels.iter().map(|texel| texel.to_array().map(|share| (255.0 * share + 0.5) as u8)),
        );
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            bytes.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side as u32), ..Default::default() },
            plain.size.mip_level_size(mip_level, plain.dimension),
        );
        texels = halved(&texels, side);
    }
    texture.create_view(&Default::default())
}

fn halved(texels: &[Vec4], side: usize) -> Vec<Vec4> {
    let corners = (0..side).step_by(2).flat_map(|y| (0..side).step_by(2).map(move |x| y * side + x));
    corners
        .map(|at| 0.25 * (texels[at] + texels[at + 1] + texels[at + side] + texels[at + side + 1]))
        .collect()
}
