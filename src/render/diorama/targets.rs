//! The textures that a diorama is drawn into and from,
//! each with the bind group that reads it.

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindingResource, TextureFormat, TextureUsages, TextureView};

use super::instances::Uniforms;
use super::pipelines::{DEPTH_FORMAT, SAMPLES};
use crate::render::gpu::Gpu;
use crate::render::offscreen::{Picture, canvas};
use crate::render::pipelines::{bilinear, bind};
use crate::render::stretch::Stretch;
use crate::render::targets::descriptor;

pub struct Readable {
    pub view: TextureView,
    pub group: BindGroup,
}

pub struct DioramaTargets {
    pub size: UVec2,
    pub samples: TextureView,
    pub depths: TextureView,
    /// The finished picture, when it has to be stretched.
    pub resolved: Readable,
    pub to_stretch: BindGroup,
}

/// Holds what every bind group shares.
pub struct Binder {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    pub uniforms: wgpu::Buffer,
    bilinear: wgpu::Sampler,
}

impl Binder {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let uniforms = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("table"),
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { gpu: gpu.clone(), layout: layout.clone(), uniforms, bilinear: bilinear(&gpu.device) }
    }

    pub fn canvas(&self, size: UVec2, format: TextureFormat) -> Readable {
        self.readable(canvas(&self.gpu, size, format))
    }

    pub fn picture(&self, picture: &Picture) -> Readable {
        let texels: Vec<u8> = picture.pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
        let descriptor = descriptor(picture.size, TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
        let texture = self.gpu.device.create_texture_with_data(
            &self.gpu.queue,
            &descriptor,
            Default::default(),
            &texels,
        );
        self.readable(texture.create_view(&Default::default()))
    }

    pub fn targets(&self, size: UVec2, format: TextureFormat, stretch: &Stretch) -> DioramaTargets {
        let [samples, depths] = [format, DEPTH_FORMAT].map(|format| {
            let plain = descriptor(size, format, TextureUsages::RENDER_ATTACHMENT);
            let texture =
                self.gpu.device.create_texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, ..plain });
            texture.create_view(&Default::default())
        });
        let resolved = self.canvas(size, format);
        DioramaTargets {
            size,
            samples,
            depths,
            to_stretch: stretch.source(&self.gpu.device, &resolved.view),
            resolved,
        }
    }

    fn readable(&self, view: TextureView) -> Readable {
        let resources = [
            self.uniforms.as_entire_binding(),
            BindingResource::Sampler(&self.bilinear),
            BindingResource::TextureView(&view),
        ];
        Readable { group: bind(&self.gpu.device, &self.layout, &resources), view }
    }
}
