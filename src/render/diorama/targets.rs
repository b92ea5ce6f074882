//! The textures that a diorama is drawn into and from, and the bind groups that read them.

use std::cell::OnceCell;

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, Texture, TextureFormat, TextureUsages, TextureView};

use super::fineness::Fineness;
use super::lawn::MAP_SIDE;
use super::materials::{self, MATERIAL_FORMAT, Material};
use super::pipelines::{DEPTH_FORMAT, DioramaPipelines, SHADE_FORMAT};
use super::uniforms::Uniforms;
use crate::render::gpu::Gpu;
use crate::render::offscreen::{Picture, canvas};
use crate::render::pipelines::{bilinear, bind};
use crate::render::stretch::Stretch;
use crate::render::targets::{descriptor, texture, write};

const UPLOADED: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

pub struct DioramaTargets {
    pub size: UVec2,
    /// Only with more than one for each pixel.
    pub samples: Option<TextureView>,
    pub depths: TextureView,
    /// The finished picture, when it has to be stretched.
    pub resolved: TextureView,
    pub to_stretch: BindGroup,
}

impl DioramaTargets {
    pub fn new(gpu: &Gpu, size: UVec2, format: TextureFormat, sample_count: u32, stretch: &Stretch) -> Self {
        let sampled = |format| {
            let plain = descriptor(size, format, TextureUsages::RENDER_ATTACHMENT);
            let texture = gpu.device.create_texture(&wgpu::TextureDescriptor { sample_count, ..plain });
            texture.create_view(&Default::default())
        };
        let resolved = canvas(gpu, size, format);
        Self {
            size,
            samples: (sample_count > 1).then(|| sampled(format)),
            depths: sampled(DEPTH_FORMAT),
            to_stretch: stretch.source(&gpu.device, &resolved),
            resolved,
        }
    }
}

/// All that the shaders read, but for the poster.
pub struct Sources {
    pub uniforms: wgpu::Buffer,
    pub shade: TextureView,
    pub lawn: Texture,
    pub table: BindGroup,
    pub maps: BindGroup,
    /// Each is painted when it is first drawn.
    materials: [OnceCell<BindGroup>; Material::COUNT],
}

impl Sources {
    pub fn new(gpu: &Gpu, pipelines: &DioramaPipelines, fineness: Fineness) -> Self {
        let device = &gpu.device;
        let layouts = pipelines.layouts();
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("table"),
            size: size_of::<Uniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shade = canvas(gpu, UVec2::splat(fineness.shade_side), SHADE_FORMAT);
        let lawn = texture(gpu, UVec2::splat(MAP_SIDE), MATERIAL_FORMAT, UPLOADED);
        let clouds = materials::load(gpu, Material::Cloud);
        let samplers = [device.create_sampler(&bilinear()), repeating(device, fineness)];
        let [clamped, repeated] = samplers.each_ref().map(BindingResource::Sampler);
        let maps = [&shade, &lawn.create_view(&Default::default()), &clouds];
        Self {
            table: bind(device, &layouts.table, &[uniforms.as_entire_binding(), clamped, repeated]),
            maps: bind(device, &layouts.maps, &maps.map(BindingResource::TextureView)),
            materials: Default::default(),
            uniforms,
            shade,
            lawn,
        }
    }

    pub fn material(&self, gpu: &Gpu, pipelines: &DioramaPipelines, material: Material) -> &BindGroup {
        self.materials[material as usize]
            .get_or_init(|| bind_image(gpu, pipelines, &materials::load(gpu, material)))
    }
}

pub fn load_picture(gpu: &Gpu, pipelines: &DioramaPipelines, picture: &Picture) -> BindGroup {
    let texels: Vec<u8> = picture.pixels.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect();
    let texture = texture(gpu, picture.size, MATERIAL_FORMAT, UPLOADED);
    write(gpu, &texture, UVec2::ZERO, picture.size, &texels);
    bind_image(gpu, pipelines, &texture.create_view(&Default::default()))
}

fn bind_image(gpu: &Gpu, pipelines: &DioramaPipelines, view: &TextureView) -> BindGroup {
    bind(&gpu.device, &pipelines.layouts().image, &[BindingResource::TextureView(view)])
}

/// It is not anisotropic, which takes a software driver minutes to compile.
fn repeating(device: &wgpu::Device, fineness: Fineness) -> wgpu::Sampler {
    use wgpu::MipmapFilterMode::{Linear, Nearest};

    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: if fineness.is_filtered { Linear } else { Nearest },
        ..Default::default()
    })
}
