//! Every pipeline and bind group layout, made once. Those that only extras need are made when first asked for.

use std::collections::HashMap;

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, Device, RenderPipeline, ShaderStages, TextureFormat,
    TextureSampleType, TextureView,
};

use super::gpu::Gpu;
use super::pipeline_maker::Maker;
use super::recipe::{Job, Recipe};
use super::rehearsal::Rehearsal;
use super::stretch::Stretch;
use super::world_pictures::WorldPictures;
use super::{Quality, compilers};

pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const HIT_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
/// Its stencil holds each pixel's [`super::tiles::Mark`].
pub const RANK_FORMAT: TextureFormat = TextureFormat::Depth24PlusStencil8;
/// In the third group.
const MOST_PICTURES: usize = 3;

/// Is told the share that is done after each step of a slow job, and ends the job by failing.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> anyhow::Result<()>;

pub struct Pipelines {
    scene_layout: BindGroupLayout,
    pub hits_layout: BindGroupLayout,
    pictures_layout: BindGroupLayout,
    samplers: [wgpu::Sampler; 3],
    pub stretch: Stretch,
    made: HashMap<Recipe, RenderPipeline>,
    maker: Maker,
    /// The recipes that are still to be made.
    waiting: Vec<Recipe>,
}

impl Pipelines {
    /// Only [`Self::stretch`] is made yet.
    pub fn new(gpu: &Gpu, target: TextureFormat, quality: Quality) -> Self {
        let device = &gpu.device;
        let [scene_layout, hits_layout, pictures_layout] = layouts(device);
        Self {
            maker: Maker::new(gpu, target, [&scene_layout, &hits_layout, &pictures_layout]),
            scene_layout,
            hits_layout,
            pictures_layout,
            samplers: [
                device.create_sampler(&bilinear()),
                repeating(device, quality),
                device.create_sampler(&Default::default()),
            ],
            stretch: Stretch::new(device, target),
            made: HashMap::new(),
            waiting: Recipe::all(quality),
        }
    }

    /// It must have been made.
    pub fn get(&self, job: Job, has_effects: bool) -> &RenderPipeline {
        &self.made[&Recipe::new(job, has_effects)]
    }

    pub fn has_extras(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Makes those that are missing, and rehearses each while the next compile. After an error some stay missing.
    pub fn add(
        &mut self,
        gpu: &Gpu,
        with_extras: bool,
        rehearsal: Option<&Rehearsal>,
        progress: Progress,
    ) -> anyhow::Result<()> {
        let is_wanted = |recipe: &mut Recipe| with_extras || !recipe.is_for_extras();
        let recipes = Vec::from_iter(self.waiting.extract_if(.., is_wanted));
        if recipes.is_empty() {
            return Ok(());
        }
        let mut count = 0;
        let take = |recipe: Recipe, pipeline| {
            if let Some(rehearsal) = rehearsal {
                rehearsal.draw(recipe.job, &pipeline, self.maker.target_of(recipe).format);
            }
            self.made.insert(recipe, pipeline);
            count += 1;
            progress(count as f32 / recipes.len() as f32)
        };
        compilers::make_each(gpu, &recipes, |recipe| self.maker.make(recipe), take)
    }

    /// Makes one of those that are missing, and returns how many still are.
    #[cfg(web)]
    pub fn add_one(&mut self, with_extras: bool, rehearsal: &Rehearsal) -> usize {
        let is_wanted = |recipe: &Recipe| with_extras || !recipe.is_for_extras();
        if let Some(index) = self.waiting.iter().position(is_wanted) {
            let recipe = self.waiting.remove(index);
            let pipeline = self.maker.make(recipe);
            rehearsal.draw(recipe.job, &pipeline, self.maker.target_of(recipe).format);
            self.made.insert(recipe, pipeline);
        }
        self.waiting.iter().filter(|recipe| is_wanted(recipe)).count()
    }

    /// Of those that have been made.
    pub fn rehearse(&self, rehearsal: &Rehearsal) {
        for (&recipe, pipeline) in &self.made {
            rehearsal.draw(recipe.job, pipeline, self.maker.target_of(recipe).format);
        }
    }

    /// `level` has the records, the light map and the lamp map.
    pub fn bind_scene(
        &self,
        gpu: &Gpu,
        uniforms: &wgpu::Buffer,
        level: [&TextureView; 3],
        world: &WorldPictures,
    ) -> BindGroup {
        let textures = level.into_iter().chain([&world.sky, &world.ground, &world.pool, &world.sky]);
        let mut resources = vec![uniforms.as_entire_binding()];
        resources.extend(textures.map(BindingResource::TextureView));
        resources.extend(self.samplers.iter().map(BindingResource::Sampler));
        bind(&gpu.device, &self.scene_layout, &resources)
    }

    /// For the third group: the decals' layers, or the sources of an effect.
    pub fn bind_pictures(&self, gpu: &Gpu, pictures: &[&TextureView]) -> BindGroup {
        // The shaders do not read the places that are left over.
        let filled = pictures.iter().cycle().take(MOST_PICTURES);
        let resources = Vec::from_iter(filled.map(|picture| BindingResource::TextureView(picture)));
        bind(&gpu.device, &self.pictures_layout, &resources)
    }
}

pub fn module(device: &Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// It writes over its target without blending or depth. The module's only vertex shader makes its own corners.
pub fn filling_pipeline(
    device: &Device,
    module: &wgpu::ShaderModule,
    fragment: &str,
    target: TextureFormat,
) -> RenderPipeline {
    let options = wgpu::PipelineCompilationOptions::default;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, compilation_options: options(), buffers: &[] },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: options(),
            targets: &[Some(target.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Of the shaders' groups, in order.
fn layouts(device: &Device) -> [BindGroupLayout; 3] {
    let texture = |sample_type| wgpu::BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let layout = |types: &[wgpu::BindingType]| {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(types).map(entry).collect();
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    };
    let filtered = texture(TextureSampleType::Float { filterable: true });
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let scene = layout(&[
        wgpu::BindingType::Buffer {
            ty: Default::default(),
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Float { filterable: false }),
        filtered,
        filtered,
        filtered,
        filtered,
        filtered,
        filtered,
        sampler,
        sampler,
        sampler,
    ]);
    [scene, layout(&[texture(TextureSampleType::Uint)]), layout(&[filtered; MOST_PICTURES])]
}

pub fn bilinear() -> wgpu::SamplerDescriptor<'static> {
    let filter = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, ..Default::default() }
}

/// For a world's tiles.
fn repeating(device: &Device, quality: Quality) -> wgpu::Sampler {
    use wgpu::{FilterMode, MipmapFilterMode};
    // Each texel that is mixed in costs a software driver much, so there only those that are magnified are smoothed.
    let (min_filter, mipmap_filter) = match quality {
        Quality::Low => (FilterMode::Nearest, MipmapFilterMode::Nearest),
        Quality::Medium => (FilterMode::Linear, MipmapFilterMode::Nearest),
        Quality::High => (FilterMode::Linear, MipmapFilterMode::Linear),
    };
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wgpu::AddressMode::Repeat,
        address_mode_v: wgpu::AddressMode::Repeat,
        mag_filter: FilterMode::Linear,
        min_filter,
        mipmap_filter,
        ..Default::default()
    })
}

/// Binds resources in the order of the layout.
pub fn bind(device: &Device, layout: &BindGroupLayout, resources: &[BindingResource]) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
