//! The texture from which the shaders read cells and bumps: a level's own records, then those of one frame.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::gpu::Gpu;
use super::shaders::RECORD_WIDTH;
use super::targets::{self, size_of_texture, usual_side};
use super::terrain::cells::RecordTexel;

pub struct RecordTexture {
    pub view: TextureView,
}

impl RecordTexture {
    /// With room for `spare` more.
    pub fn new(gpu: &Gpu, records: &[RecordTexel], spare: usize) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let size = size_for(records.len() + spare);
        let texture = targets::texture(gpu, size, TextureFormat::Rgba32Float, usage);
        let made = Self { view: texture.create_view(&Default::default()) };
        made.write(gpu, 0, records);
        made
    }

    pub fn capacity(&self) -> usize {
        size_of_texture(self.view.texture()).element_product() as usize
    }

    /// As the rest of a row, then whole rows, then the start of one.
    pub fn write(&self, gpu: &Gpu, mut first: usize, mut records: &[RecordTexel]) {
        let width = RECORD_WIDTH as usize;
        while !records.is_empty() {
            let column = first % width;
            let columns = records.len().min(width - column);
            let rows = if column == 0 { records.len() / columns } else { 1 };
            let (block, rest) = records.split_at(columns * rows);
            let corner = UVec2::new(column as u32, (first / width) as u32);
            let size = UVec2::new(columns as u32, rows as u32);
            targets::write(gpu, self.view.texture(), corner, size, bytemuck::cast_slice(block));
            first += block.len();
            records = rest;
        }
    }
}

fn size_for(count: usize) -> UVec2 {
    UVec2::new(RECORD_WIDTH, usual_side((count as u32).div_ceil(RECORD_WIDTH)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_level_has_records_of_a_shape_that_software_would_compile_anew_for() {
        for count in (0..40_000).step_by(1000) {
            let size = size_for(count);
            assert!(
                size.element_product() as usize >= count && !size.y.is_power_of_two(),
                "{size} for {count}"
            );
        }
    }
}
