//! How long the GPU spends on a frame, on adapters that can tell.
//! The answer is read without waiting, so it is a few frames old.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use wgpu::{Buffer, BufferUsages, CommandEncoder, QuerySet, RenderPassTimestampWrites};

use super::gpu::Gpu;

pub struct Timer {
    queries: QuerySet,
    resolved: Buffer,
    readable: Buffer,
    /// Says whether `readable` could be mapped, while a reading is on its way.
    pending: Option<Receiver<bool>>,
    milliseconds: Option<f64>,
}

impl Timer {
    pub fn new(gpu: &Gpu) -> Option<Self> {
        let buffer = |usage| {
            let size = size_of::<[u64; 2]>() as u64;
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&queries),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            pending: None,
            milliseconds: None,
        })
    }

    pub fn milliseconds(&self) -> Option<f64> {
        self.milliseconds
    }

    pub(super) fn at_start(&self) -> RenderPassTimestampWrites<'_> {
        let query_set = &self.queries;
        RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: None,
        }
    }

    pub(super) fn at_end(&self) -> RenderPassTimestampWrites<'_> {
        let query_set = &self.queries;
        RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(1),
        }
    }

    /// Call after the passes of a frame that was drawn with this timer.
    pub fn collect(&mut self, gpu: &Gpu, encoder: &mut CommandEncoder) {
        match self.pending.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(true)) => {
                if let Ok(bytes) = self.readable.get_mapped_range(..) {
                    let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
                    let nanoseconds =
                        end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
                    self.milliseconds = (nanoseconds > 0.0).then_some(nanoseconds / 1e6);
                }
                self.readable.unmap();
            }
            _ => {}
        }
        let (sender, receiver) = channel();
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., move |mapped| {
            sender.send(mapped.is_ok()).ok();
        });
        self.pending = Some(receiver);
    }
}
