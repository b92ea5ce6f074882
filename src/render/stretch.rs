//! Draws a picture over the whole of a target of another size.

use wgpu::{BindGroup, BindingResource, Device, RenderPass, RenderPipeline, TextureFormat, TextureView};

use super::pipelines::{bilinear, bind, filling_pipeline, module};

pub const SOURCE: &str = include_str!("../../shaders/stretch.wgsl");

pub struct Stretch {
    pub pipeline: RenderPipeline,
    sampler: wgpu::Sampler,
}

impl Stretch {
    pub fn new(device: &Device, target: TextureFormat) -> Self {
        let pipeline = filling_pipeline(device, &module(device, "stretch", SOURCE), "stretch", target);
        // Software drivers stretch a picture the quick way only if the sampler has one level of detail.
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor { lod_max_clamp: 0.0, ..bilinear() });
        Self { pipeline, sampler }
    }

    pub fn source(&self, device: &Device, picture: &TextureView) -> BindGroup {
        let resources = [BindingResource::TextureView(picture), BindingResource::Sampler(&self.sampler)];
        bind(device, &self.pipeline.get_bind_group_layout(0), &resources)
    }

    pub fn draw(&self, pass: &mut RenderPass, source: &BindGroup) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, source, &[]);
        pass.draw(0..6, 0..1);
    }
}
