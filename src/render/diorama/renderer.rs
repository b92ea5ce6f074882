//! Draws a diorama: the floor's shadows into a map, then the things and the sky with four samples a pixel.
//! Light is worked out at the vertices, which leaves a pixel one fetch and little else.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use wgpu::{Buffer, BufferUsages, CommandEncoder, RenderPass, RenderPipeline, TextureFormat, TextureView};

use super::Diorama;
use super::instances::{self, Instances, Thing};
use super::meshes::{Mesh, Meshes};
use super::pipelines::{DioramaPipelines, SHADE_FORMAT};
use super::targets::{Binder, DioramaTargets, Readable};
use crate::render::gpu::Gpu;
use crate::render::offscreen::Picture;
use crate::render::passes::{self, attachment};
use crate::render::stretch::Stretch;
use crate::render::timer::Timer;
use crate::render::{Frame, Progress};

/// All round the sky.
const STARS: u32 = 2400;

pub struct DioramaRenderer {
    gpu: Gpu,
    format: TextureFormat,
    pipelines: DioramaPipelines,
    stretch: Stretch,
    binder: Binder,
    meshes: Meshes,
    vertices: Buffer,
    indices: Buffer,
    things: Buffer,
    shade: Readable,
    targets: DioramaTargets,
    poster: Option<(Arc<Picture>, Readable)>,
}

impl DioramaRenderer {
    /// `format` is the targets', and not sRGB.
    pub fn new(gpu: &Gpu, format: TextureFormat, progress: Progress) -> anyhow::Result<Self> {
        let pipelines = DioramaPipelines::new(&gpu.device, format, progress)?;
        let binder = Binder::new(gpu, &pipelines.layout);
        let stretch = Stretch::new(&gpu.device, format);
        let meshes = Meshes::new();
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
            vertices: filled(BufferUsages::VERTEX, bytemuck::cast_slice(&meshes.vertices)),
            indices: filled(BufferUsages::INDEX, bytemuck::cast_slice(&meshes.indices)),
            things: room_for(gpu, 1),
            shade: binder.canvas(UVec2::splat(if gpu.is_software() { 384 } else { 1024 }), SHADE_FORMAT),
            targets: binder.targets(UVec2::ONE, format, &stretch),
            poster: None,
            pipelines,
            stretch,
            binder,
            meshes,
        })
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
            self.targets = self.binder.targets(drawn_size, self.format, &self.stretch);
        }
        let instances = Instances::new(diorama);
        self.upload(diorama, &instances, size);

        let shade = attachment(&self.shade.view);
        let mut pass = self.begin(encoder, shade, None, frame.timer.and_then(Timer::at_start));
        // A group must be bound, and the map cannot be while it is drawn into.
        pass.set_bind_group(0, &self.targets.resolved.group, &[]);
        self.run(&mut pass, &self.pipelines.shade, Mesh::Square, &instances.casters);
        drop(pass);

        let is_stretched = drawn_size != size;
        let resolved = if is_stretched { &self.targets.resolved.view } else { frame.target };
        self.draw_scene(encoder, resolved, &instances);

        let mut last = attachment(frame.target);
        last.ops.load = wgpu::LoadOp::Load;
        let mut pass = passes::begin(encoder, last, None, frame.timer.and_then(Timer::at_end));
        if is_stretched {
            self.stretch.draw(&mut pass, &self.targets.to_stretch);
        }
        pass
    }

    fn upload(&mut self, diorama: &Diorama, instances: &Instances, size: UVec2) {
        let uniforms = instances::uniforms(diorama, instances, size);
        self.gpu.queue.write_buffer(&self.binder.uniforms, 0, bytemuck::cast_slice(&uniforms));
        let things: &[u8] = bytemuck::cast_slice(&instances.things);
        if self.things.size() < things.len() as u64 {
            self.things = room_for(&self.gpu, 2 * instances.things.len());
        }
        self.gpu.queue.write_buffer(&self.things, 0, things);
        if let Some(poster) = &diorama.poster
            && !self.poster.as_ref().is_some_and(|(loaded, _)| Arc::ptr_eq(loaded, &poster.picture))
        {
            self.poster = Some((Arc::clone(&poster.picture), self.binder.picture(&poster.picture)));
        }
    }

    fn draw_scene(&self, encoder: &mut CommandEncoder, resolved: &TextureView, instances: &Instances) {
        let mut samples = attachment(&self.targets.samples);
        samples.resolve_target = Some(resolved);
        samples.ops.store = wgpu::StoreOp::Discard;
        let mut pass = self.begin(encoder, samples, Some(&self.targets.depths), None);
        if let Some((_, poster)) = &self.poster {
            pass.set_bind_group(0, &poster.group, &[]);
            self.run(&mut pass, &self.pipelines.poster, Mesh::Square, &instances.poster);
        }
        pass.set_bind_group(0, &self.shade.group, &[]);
        self.run(&mut pass, &self.pipelines.marble, Mesh::Marble, &instances.marbles);
        for (shape, solids) in &instances.solids {
            self.run(&mut pass, &self.pipelines.solid, Mesh::Solid(*shape), solids);
        }
        self.run(&mut pass, &self.pipelines.sky, Mesh::Sky, &(0..1));
        self.run(&mut pass, &self.pipelines.star, Mesh::Square, &(0..STARS));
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
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.things.slice(..));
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
