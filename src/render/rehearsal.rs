//! Some drivers compile a pipeline only when it first draws. This draws nothing with each,
//! so that none stalls a race.

use glam::UVec2;
use wgpu::TextureFormat;

use super::loaded_terrain::Shared;
use super::pipeline_maker::{group_count, use_of_ranks};
use super::pipelines::{COLOR_FORMAT, Progress};
use super::records::RecordTexture;
use super::targets::{GroundPicture, PictureForm, canvas};
use super::{passes, shapes};

/// Software drivers compile anew for a texture whose side is a power of two, which few of the real ones have.
const SIZE: UVec2 = UVec2::splat(3);

/// `format` is the one that the pipelines were made for.
pub fn run(shared: Shared, format: TextureFormat, progress: Progress) -> anyhow::Result<()> {
    let Shared { gpu, pipelines, .. } = shared;
    let records = RecordTexture::new(gpu, &[], 0);
    let blank = canvas(gpu, SIZE, COLOR_FORMAT);
    let scene = shared.bind([&records.view, &blank, &blank]);
    let form = PictureForm { size: SIZE, has_layers: true, has_effects: false };
    let picture = GroundPicture::new(gpu, pipelines, form, format);
    let groups = [&scene, &picture.with_hits, &picture.with_layers];
    // All zeros, and of the largest kind of corner.
    let corners = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("rehearsal"),
        size: size_of::<[shapes::Corner; 3]>() as u64,
        usage: wgpu::BufferUsages::VERTEX,
        mapped_at_creation: false,
    });

    let count = pipelines.all().len();
    for (done, (job, pipeline, format)) in (1..).zip(pipelines.all()) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let ranks = use_of_ranks(job).map(|_| passes::ranks(&picture.ranks, true));
        let mut pass =
            passes::begin(&mut encoder, passes::attachment(&canvas(gpu, SIZE, format)), ranks, None);
        pass.set_pipeline(pipeline);
        passes::bind(&mut pass, &groups[..group_count(job)]);
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        progress(done as f32 / count as f32)?;
    }
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut pass = passes::begin(&mut encoder, passes::attachment(&canvas(gpu, SIZE, format)), None, None);
    pipelines.stretch.draw(&mut pass, &picture.with_colors);
    drop(pass);
    gpu.queue.submit([encoder.finish()]);
    Ok(())
}
