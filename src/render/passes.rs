//! Begins a render pass, for both renderers:
//! one colour target, and perhaps depths that last for that pass alone.

use wgpu::{CommandEncoder, RenderPass, TextureView};

/// Cleared first, and kept.
pub fn attachment(view: &TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() }
}

pub fn begin(
    encoder: &mut CommandEncoder,
    colors: wgpu::RenderPassColorAttachment,
    depths: Option<&TextureView>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'static> {
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colors)],
        depth_stencil_attachment: depths.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        timestamp_writes,
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
