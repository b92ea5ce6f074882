//! Some drivers compile a pipeline only when it first draws. This draws nothing with each,
//! so that none stalls a race.

use glam::UVec2;
use wgpu::{BindGroup, Buffer, RenderPass, RenderPipeline, TextureFormat};

use super::gpu::Gpu;
use super::loaded_terrain::Shared;
use super::pipeline_maker::{group_count, use_of_ranks};
use super::pipelines::COLOR_FORMAT;
use super::recipe::Job;
use super::records::RecordTexture;
use super::stretch::Stretch;
use super::targets::{GroundPicture, PictureForm, canvas};
use super::{passes, shapes};

/// Software drivers compile anew for a texture whose side is a power of two, which few of the real ones have.
const SIZE: UVec2 = UVec2::splat(3);

pub struct Rehearsal {
    gpu: Gpu,
    scene: BindGroup,
    picture: GroundPicture,
    /// All zeros, and of the largest kind of corner.
    corners: Buffer,
}

impl Rehearsal {
    /// `format` is the final picture's.
    pub fn new(shared: Shared, format: TextureFormat) -> Self {
        let Shared { gpu, pipelines, .. } = shared;
        let records = RecordTexture::new(gpu, &[], 0);
        let blank = canvas(gpu, SIZE, COLOR_FORMAT);
        let form = PictureForm { size: SIZE, has_layers: true, has_effects: false };
        Self {
            gpu: gpu.clone(),
            scene: shared.bind([&records.view, &blank, &blank]),
            picture: GroundPicture::new(gpu, pipelines, form, format),
            corners: gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("rehearsal"),
                size: size_of::<[shapes::Corner; 3]>() as u64,
                usage: wgpu::BufferUsages::VERTEX,
                mapped_at_creation: false,
            }),
        }
    }

    /// `format` is the one that the pipeline draws into.
    pub fn draw(&self, job: Job, pipeline: &RenderPipeline, format: TextureFormat) {
        let groups = [&self.scene, &self.picture.with_hits, &self.picture.with_layers];
        self.submit(format, use_of_ranks(job).is_some(), |pass| {
            pass.set_pipeline(pipeline);
            passes::bind(pass, &groups[..group_count(job)]);
            pass.set_vertex_buffer(0, self.corners.slice(..));
            pass.draw(0..3, 0..1);
        });
    }

    pub fn stretch(&self, stretch: &Stretch, format: TextureFormat) {
        self.submit(format, false, |pass| stretch.draw(pass, &self.picture.with_colors));
    }

    fn submit(&self, format: TextureFormat, has_ranks: bool, draw: impl FnOnce(&mut RenderPass)) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let ranks = has_ranks.then(|| passes::ranks(&self.picture.ranks, true));
        let target = canvas(&self.gpu, SIZE, format);
        draw(&mut passes::begin(&mut encoder, passes::attachment(&target), ranks, None));
        self.gpu.queue.submit([encoder.finish()]);
    }
}
