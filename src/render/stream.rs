//! Polygons that are made anew each frame, in runs that each use one pipeline,
//! and the growing GPU buffers that carry them.

use std::ops::Range;

use bytemuck::Pod;
use glam::{DVec2, Vec2};
use wgpu::{Buffer, BufferUsages, RenderPass};

use super::gpu::Gpu;
use super::outline;
use super::recipe::Job;

pub struct Polygons<Corner, Kind = Job> {
    corners: Vec<Corner>,
    indices: Vec<u32>,
    /// Each with its indices.
    runs: Vec<(Kind, Range<u32>)>,
}

impl<Corner, Kind> Default for Polygons<Corner, Kind> {
    fn default() -> Self {
        Self { corners: Vec::new(), indices: Vec::new(), runs: Vec::new() }
    }
}

impl<Corner, Kind: PartialEq> Polygons<Corner, Kind> {
    pub fn push(&mut self, kind: Kind, outline: &[DVec2], corner: impl Fn(Vec2) -> Corner) {
        if outline.len() < 3 {
            return;
        }
        let start = self.indices.len() as u32;
        let first = self.corners.len();
        outline::triangulate(outline, |corners| {
            self.indices.extend(corners.map(|index| (first + index) as u32))
        });
        self.corners.extend(outline.iter().map(|point| corner(point.as_vec2())));
        let end = self.indices.len() as u32;
        match self.runs.last_mut() {
            Some((last, run)) if *last == kind => run.end = end,
            _ => self.runs.push((kind, start..end)),
        }
    }
}

#[derive(Default)]
pub struct Stream {
    corners: Option<Buffer>,
    indices: Option<Buffer>,
}

impl Stream {
    /// Once for each submission: a second call would overwrite the first one's polygons.
    /// `prepare` sets the pipeline for each run.
    pub fn draw<Corner: Pod, Kind: Copy>(
        &mut self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        polygons: &Polygons<Corner, Kind>,
        prepare: impl Fn(&mut RenderPass, Kind),
    ) {
        if polygons.runs.is_empty() {
            return;
        }
        self.bind(gpu, pass, &polygons.corners, &polygons.indices);
        for (kind, run) in &polygons.runs {
            prepare(pass, *kind);
            pass.draw_indexed(run.clone(), 0, 0..1);
        }
    }

    /// Uploads triangles, of which there must be some, for the pass to draw.
    pub fn bind<Corner: Pod>(
        &mut self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        corners: &[Corner],
        indices: &[u32],
    ) {
        let corners = fill(gpu, &mut self.corners, BufferUsages::VERTEX, bytemuck::cast_slice(corners));
        let indices = fill(gpu, &mut self.indices, BufferUsages::INDEX, bytemuck::cast_slice(indices));
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
    }
}

fn fill<'a>(gpu: &Gpu, slot: &'a mut Option<Buffer>, usage: BufferUsages, bytes: &[u8]) -> &'a Buffer {
    slot.take_if(|buffer| buffer.size() < bytes.len() as u64);
    let buffer = slot.get_or_insert_with(|| {
        gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("polygons"),
            size: bytes.len().next_power_of_two() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    });
    gpu.queue.write_buffer(buffer, 0, bytes);
    buffer
}
