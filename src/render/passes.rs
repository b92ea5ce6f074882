//! Begins a render pass, for both renderers:
//! one colour target, and perhaps depths.

use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass, StoreOp, TextureView};

/// Cleared first, and kept.
pub fn attachment(view: &TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() }
}

/// Cleared first, and dropped after the pass.
pub fn depths(view: &TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let depth_ops = Some(wgpu::Operations { load: LoadOp::Clear(1.0), store: StoreOp::Discard });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None }
}

/// Depths with a stencil. Both are kept.
pub fn ranks(view: &TextureView, clears: bool) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    fn kept<Value>(cleared: Option<Value>) -> Option<wgpu::Operations<Value>> {
        Some(wgpu::Operations { load: cleared.map_or(LoadOp::Load, LoadOp::Clear), store: StoreOp::Store })
    }
    let depth_ops = kept(clears.then_some(1.0));
    let stencil_ops = kept(clears.then_some(0));
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops }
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

/// A pass that covers every pixel or adds to what is there, and so does not begin clear.
pub fn begin_covering(
    encoder: &mut CommandEncoder,
    view: &TextureView,
    depths: Option<wgpu::RenderPassDepthStencilAttachment>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'static> {
    let ops = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
    begin(encoder, wgpu::RenderPassColorAttachment { ops, ..attachment(view) }, depths, timestamp_writes)
}

/// From group 0 on.
pub fn bind(pass: &mut RenderPass, groups: &[&BindGroup]) {
    for (index, &group) in (0..).zip(groups) {
        pass.set_bind_group(index, group, &[]);
    }
}
