//! Begins a render pass, for both renderers:
//! one colour target, and perhaps depths.

use wgpu::{CommandEncoder, RenderPass, TextureView};

/// Cleared first, and kept.
pub fn attachment(view: &TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() }
}

/// Cleared first, and dropped after the pass.
pub fn depths(view: &TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    depths_with(view, wgpu::LoadOp::Clear(1.0), wgpu::StoreOp::Discard)
}

pub fn depths_with(
    view: &TextureView,
    load: wgpu::LoadOp<f32>,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations { load, store }),
        stencil_ops: None,
    }
}

pub fn begin(
    encoder: &mut CommandEncoder,
    colors: wgpu::RenderPassColorAttachment,
    depths: Option<wgpu::RenderPassDepthStencilAttachment>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'static> {
    let descriptor = wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colors)],
        depth_stencil_attachment: depths,
        timestamp_writes,
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
