//! The textures that the renderer draws into and reads from, among them the ground's picture at its own size.

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, Texture, TextureFormat, TextureUsages, TextureView};

use super::bloom::Bloom;
use super::decals::Layer;
use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, HIT_FORMAT, Pipelines, RANK_FORMAT, bind};

pub fn descriptor(
    size: UVec2,
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub fn texture(gpu: &Gpu, size: UVec2, format: TextureFormat, usage: TextureUsages) -> Texture {
    gpu.device.create_texture(&descriptor(size, format, usage))
}

/// A texture to draw into and then read.
pub fn canvas(gpu: &Gpu, size: UVec2, format: TextureFormat) -> TextureView {
    let copies = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING | copies;
    texture(gpu, size, format, usage).create_view(&Default::default())
}

pub fn write(gpu: &Gpu, texture: &Texture, corner: UVec2, size: UVec2, bytes: &[u8]) {
    let layout = wgpu::TexelCopyBufferLayout {
        bytes_per_row: Some(bytes.len() as u32 / size.y),
        ..Default::default()
    };
    let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
    gpu.queue.write_texture(
        wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
        bytes,
        layout,
        extent,
    );
}

pub fn size_of_texture(texture: &Texture) -> UVec2 {
    UVec2::new(texture.width(), texture.height())
}

/// The next that is no power of two. For a texture with such a side a software driver compiles the shaders anew.
pub fn usual_side(side: u32) -> u32 {
    let side = side.max(3);
    if side.is_power_of_two() { side + 1 } else { side }
}

/// What decides the textures of the ground's picture.
#[derive(Clone, Copy, PartialEq)]
pub struct PictureForm {
    pub size: UVec2,
    pub has_layers: bool,
    pub has_effects: bool,
}

pub struct EffectPictures {
    /// What ice and pools mirror. Each pixel follows a ray, so there are a quarter as many as the ground has.
    pub mirrors: TextureView,
    pub bloom: Bloom,
    /// With the shaded ground alone.
    pub with_ground: BindGroup,
    /// With the shaded ground, its bloom and the mirrors.
    pub with_all: BindGroup,
}

impl EffectPictures {
    fn new(gpu: &Gpu, pipelines: &Pipelines, ground: &TextureView) -> Self {
        let size = size_of_texture(ground.texture());
        // As `mirrors_size` in the shader: odd, so that it is no power of two.
        let mirrors = canvas(gpu, (size / 2).max(UVec2::splat(2)) | 1, COLOR_FORMAT);
        let bloom = Bloom::new(gpu, pipelines, size);
        let with_all = pipelines.bind_pictures(gpu, &[ground, bloom.finished(), &mirrors]);
        Self { mirrors, bloom, with_ground: pipelines.bind_pictures(gpu, &[ground]), with_all }
    }
}

pub struct GroundPicture {
    pub form: PictureForm,
    pub hits: TextureView,
    pub ranks: TextureView,
    /// In the order of [`Layer`]. Without `has_layers` they are only there to be bound.
    pub layers: [TextureView; 2],
    /// On their way to the effects, or to a picture of another size.
    pub colors: TextureView,
    pub effects: Option<EffectPictures>,
    pub with_hits: BindGroup,
    pub with_layers: BindGroup,
    pub with_colors: BindGroup,
}

impl GroundPicture {
    /// `format` is the final picture's.
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, form: PictureForm, format: TextureFormat) -> Self {
        let size = form.size;
        let format = if form.has_effects { COLOR_FORMAT } else { format };
        let [colors, hits] = [format, HIT_FORMAT].map(|format| canvas(gpu, size, format));
        let layer_size = if form.has_layers { size } else { UVec2::splat(usual_side(0)) };
        let layers = Layer::ALL.map(|_| canvas(gpu, layer_size, COLOR_FORMAT));
        let effects = form.has_effects.then(|| EffectPictures::new(gpu, pipelines, &colors));
        let with_hits = bind(&gpu.device, &pipelines.hits_layout, &[BindingResource::TextureView(&hits)]);
        let with_layers = pipelines.bind_pictures(gpu, &layers.each_ref());
        let with_colors = pipelines.stretch.source(&gpu.device, &colors);
        let ranks = texture(gpu, size, RANK_FORMAT, TextureUsages::RENDER_ATTACHMENT)
            .create_view(&Default::default());
        Self { form, hits, ranks, layers, colors, effects, with_hits, with_layers, with_colors }
    }
}
