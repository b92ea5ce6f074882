//! Some drivers compile a pipeline only when it first draws. This draws nothing with each,
//! so that none stalls a race.

use glam::UVec2;
use wgpu::{BindGroup, RenderPipeline, TextureFormat, TextureView};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, HIT_FORMAT, Pipelines, Progress};
use super::records::RecordTexture;
use super::targets::{GroundPicture, canvas};
use super::{passes, shapes};

/// Software drivers compile anew for a texture whose side is a power of two, which few of the real ones have.
const SIZE: UVec2 = UVec2::splat(3);

struct Draw<'a> {
    pipeline: &'a RenderPipeline,
    groups: Vec<&'a BindGroup>,
    target: &'a TextureView,
    ranks: Option<&'a TextureView>,
}

/// `format` is the one that the pipelines were made for.
pub fn run(
    gpu: &Gpu,
    pipelines: &Pipelines,
    format: TextureFormat,
    uniforms: &wgpu::Buffer,
    progress: Progress,
) -> anyhow::Result<()> {
    let records = RecordTexture::new(gpu, &[], 0);
    let blank = canvas(gpu, SIZE, COLOR_FORMAT);
    let scene = &pipelines.bind_scene(gpu, uniforms, [&records.view, &blank, &blank]);
    let picture = GroundPicture::new(gpu, pipelines, SIZE, format, pipelines.has_extras());
    let [hits, colors, target] = &[HIT_FORMAT, COLOR_FORMAT, format].map(|format| canvas(gpu, SIZE, format));

    let mut draws = vec![
        Draw { pipeline: &pipelines.paint_sky, groups: vec![scene], target: colors, ranks: None },
        Draw {
            pipeline: &pipelines.stretch.pipeline,
            groups: vec![&picture.with_colors],
            target,
            ranks: None,
        },
    ];
    for pipeline in &pipelines.cells {
        draws.push(Draw { pipeline, groups: vec![scene], target: hits, ranks: Some(&picture.ranks) });
    }
    for pipeline in &pipelines.decals {
        let groups = vec![scene, &picture.with_hits];
        draws.push(Draw { pipeline, groups, target: colors, ranks: Some(&picture.ranks) });
    }
    for pipeline in &pipelines.shading {
        let groups = vec![scene, &picture.with_hits, &picture.with_layers];
        draws.push(Draw { pipeline, groups, target, ranks: None });
    }
    for pipeline in &pipelines.shapes {
        draws.push(Draw { pipeline, groups: vec![scene, &picture.with_hits], target, ranks: None });
    }

    // All zeros, and of the largest kind of corner.
    let corners = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("rehearsal"),
        size: size_of::<[shapes::Corner; 3]>() as u64,
        usage: wgpu::BufferUsages::VERTEX,
        mapped_at_creation: false,
    });
    for (done, draw) in (1..).zip(&draws) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = passes::begin(
            &mut encoder,
            passes::attachment(draw.target),
            draw.ranks.map(passes::depths),
            None,
        );
        pass.set_pipeline(draw.pipeline);
        for (index, &group) in (0..).zip(&draw.groups) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..3, 0..1);
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        progress(done as f32 / draws.len() as f32)?;
    }
    Ok(())
}
