//! Draws a diorama: the floor's shadows and lamplight into a map, then the bodies, the backdrop and what is blended.
//! Light is worked out at the vertices, which leaves a pixel its fetches and little else.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use wgpu::{
    BindGroup, Buffer, BufferUsages, CommandEncoder, RenderPass, RenderPipeline, TextureFormat, TextureView,
};

use super::fineness::Fineness;
use super::instances::{Instances, Thing};
use super::lawn::MAP_SIDE;
use super::meshes::{Mesh, Meshes};
use super::pipelines::DioramaPipelines;
use super::targets::{DioramaTargets, Sources, load_picture};
use super::uniforms::uniforms;
use super::{Backdrop, Diorama, Material};
use crate::render::gpu::Gpu;
use crate::render::offscreen::Picture;
use crate::render::passes::{self, attachment};
use crate::render::stretch::Stretch;
use crate::render::timer::Timer;
use crate::render::{Frame, Progress, Quality, targets};

/// All round the lower half of the sky.
const STARS: u32 = 2400;
/// The number of the bind group that holds a material or the poster.
const IMAGE: u32 = 2;

pub struct DioramaRenderer {
    gpu: Gpu,
    format: TextureFormat,
    quality: Quality,
    pipelines: DioramaPipelines,
    stretch: Stretch,
    sources: Sources,
    meshes: Meshes,
    vertices: Buffer,
    indices: Buffer,
    things: Buffer,
    targets: DioramaTargets,
    poster: Option<(Arc<Picture>, BindGroup)>,
}

impl DioramaRenderer {
    /// `format` is the targets', and not sRGB.
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        quality: Quality,
        progress: Progress,
    ) -> anyhow::Result<Self> {
        let fineness = Fineness::of(quality);
        let pipelines = DioramaPipelines::new(&gpu.device, format, fineness.samples, progress)?;
        let stretch = Stretch::new(&gpu.device, format);
        let meshes = Meshes::new(fineness);
        // wgpu's own helper for this panics on a lost device.
        let filled = |usage, contents: &[u8]| {
            let mut padded = contents.to_vec();
            padded.resize(contents.len().next_multiple_of(wgpu::COPY_BUFFER_ALIGNMENT as usize), 0);
            let buffer = buffer(gpu, usage, padded.len());
            gpu.queue.write_buffer(&buffer, 0, &padded);
            buffer
        };
        Ok(Self {
            gpu: gpu.clone(),
            format,
            quality,
            vertices: filled(BufferUsages::VERTEX, bytemuck::cast_slice(&meshes.vertices)),
            indices: filled(BufferUsages::INDEX, bytemuck::cast_slice(&meshes.indices)),
            things: room_for(gpu, 1),
            sources: Sources::new(gpu, &pipelines, fineness),
            targets: DioramaTargets::new(gpu, UVec2::ONE, format, fineness.samples, &stretch),
            poster: None,
            pipelines,
            stretch,
            meshes,
        })
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Once for each submission. The last pass is returned open, for the HUD to be drawn in.
    pub fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: Frame,
        diorama: &Diorama,
    ) -> RenderPass<'static> {
        let size = frame.size();
        let drawn_size = (size.as_dvec2() * frame.scale.min(1.0)).round().as_uvec2().max(UVec2::ONE);
        if self.targets.size != drawn_size {
            let samples = Fineness::of(self.quality).samples;
            self.targets = DioramaTargets::new(&self.gpu, drawn_size, self.format, samples, &self.stretch);
        }
        let instances = Instances::new(diorama);
        self.upload(diorama, &instances, size);

        let shade = attachment(&self.sources.shade);
        let mut pass = self.begin(encoder, shade, None, frame.timer.and_then(Timer::at_start));
        self.run(&mut pass, &self.pipelines.shade, Mesh::Square, &instances.casters);
        drop(pass);

        let is_stretched = drawn_size != size;
        let resolved = if is_stretched { &self.targets.resolved } else { frame.target };
        self.draw_scene(encoder, resolved, &diorama.backdrop, &instances);

        let mut last = attachment(frame.target);
        last.ops.load = wgpu::LoadOp::Load;
        let mut pass = passes::begin(encoder, last, None, frame.timer.and_then(Timer::at_end));
        if is_stretched {
            self.stretch.draw(&mut pass, &self.targets.to_stretch);
        }
        pass
    }

    fn upload(&mut self, diorama: &Diorama, instances: &Instances, size: UVec2) {
        let uniforms = uniforms(diorama, instances.shaded_area(), size);
        self.gpu.queue.write_buffer(&self.sources.uniforms, 0, bytemuck::cast_slice(&uniforms));
        let things: &[u8] = bytemuck::cast_slice(&instances.things);
        if self.things.size() < things.len() as u64 {
            self.things = room_for(&self.gpu, 2 * instances.things.len());
        }
        self.gpu.queue.write_buffer(&self.things, 0, things);
        if let Backdrop::Lawn(lawn) = &diorama.backdrop {
            let whole = UVec2::splat(MAP_SIDE);
            targets::write(&self.gpu, &self.sources.lawn, UVec2::ZERO, whole, lawn.texels().as_flattened());
        }
        if let Some(poster) = &diorama.poster
            && !self.poster.as_ref().is_some_and(|(loaded, _)| Arc::ptr_eq(loaded, &poster.picture))
        {
            let loaded = load_picture(&self.gpu, &self.pipelines, &poster.picture);
            self.poster = Some((Arc::clone(&poster.picture), loaded));
        }
    }

    fn draw_scene(
        &self,
        encoder: &mut CommandEncoder,
        resolved: &TextureView,
        backdrop: &Backdrop,
        instances: &Instances,
    ) {
        let mut colors = attachment(resolved);
        if let Some(samples) = &self.targets.samples {
            colors = attachment(samples);
            colors.resolve_target = Some(resolved);
            colors.ops.store = wgpu::StoreOp::Discard;
        }
        let mut pass = self.begin(encoder, colors, Some(&self.targets.depths), None);
        pass.set_bind_group(1, &self.sources.maps, &[]);
        if let Some((_, poster)) = &self.poster {
            pass.set_bind_group(IMAGE, poster, &[]);
            self.run(&mut pass, self.pipelines.poster(), Mesh::Square, &instances.poster);
        }
        pass.set_bind_group(IMAGE, self.material(Material::Plain), &[]);
        self.run(&mut pass, &self.pipelines.marble, Mesh::Marble, &instances.marbles);
        for solids in &instances.solids {
            pass.set_bind_group(IMAGE, self.material(solids.material), &[]);
            self.run(&mut pass, &self.pipelines.solid, solids.mesh, &solids.things);
        }
        self.draw_backdrop(&mut pass, backdrop, instances);
        self.run(&mut pass, &self.pipelines.mark, Mesh::Square, &instances.marks);
        self.run(&mut pass, &self.pipelines.wisp, Mesh::Square, &instances.wisps);
    }

    fn draw_backdrop(&self, pass: &mut RenderPass, backdrop: &Backdrop, instances: &Instances) {
        if let Backdrop::Lawn(_) = backdrop {
            pass.set_bind_group(IMAGE, self.material(Material::Grass), &[]);
        }
        let mut triangles = |pipeline, count: u32, things: Range<u32>| {
            if !things.is_empty() {
                pass.set_pipeline(pipeline);
                pass.draw(0..3 * count, things);
            }
        };
        match backdrop {
            Backdrop::Clouds => {
                let [sky, star] = self.pipelines.sky_and_star();
                triangles(sky, 2, 0..1);
                triangles(star, 2 * STARS, 0..1);
            }
            Backdrop::Lawn(_) => {
                let [lawn, blade] = self.pipelines.lawn_and_blade();
                triangles(lawn, 2, 0..1);
                triangles(blade, Fineness::of(self.quality).blades, instances.tufts.clone());
            }
        }
    }

    fn material(&self, material: Material) -> &BindGroup {
        self.sources.material(&self.gpu, &self.pipelines, material)
    }

    fn run(&self, pass: &mut RenderPass, pipeline: &RenderPipeline, mesh: Mesh, things: &Range<u32>) {
        if !things.is_empty() {
            pass.set_pipeline(pipeline);
            pass.draw_indexed(self.meshes.indices_of(mesh), 0, things.clone());
        }
    }

    fn begin(
        &self,
        encoder: &mut CommandEncoder,
        colors: wgpu::RenderPassColorAttachment,
        depths: Option<&TextureView>,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
    ) -> RenderPass<'static> {
        let mut pass = passes::begin(encoder, colors, depths.map(passes::depths), timestamp_writes);
        pass.set_bind_group(0, &self.sources.table, &[]);
        pass.set_vertex_buffer(0, self.things.slice(..));
        pass.set_vertex_buffer(1, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass
    }
}

fn room_for(gpu: &Gpu, things: usize) -> Buffer {
    buffer(gpu, BufferUsages::VERTEX, things * size_of::<Thing>())
}

fn buffer(gpu: &Gpu, usage: BufferUsages, bytes: usize) -> Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("diorama"),
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
