//! Every pipeline and bind group layout, made once. Those that only extras need are made when first asked for.
//! The ground has one for each count of bumps, specialised by the shader's overridable constants.

use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, Device, RenderPipeline, ShaderStages, TextureFormat,
    TextureSampleType, TextureView,
};

use super::decals::{self, Layer};
use super::gpu::Gpu;
use super::stretch::Stretch;
use super::terrain::cells::INLINE_COUNTS;
use super::tiles::Shading;
use super::{Quality, ground_pass, shaders, shapes};

pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const HIT_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
pub const RANK_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;
const EXTRA_SHAPES: [&str; 2] = ["column", "barrier"];
const KEEP_GREATEST: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Max,
};

/// Is told the share that is done after each step of a slow job, and ends the job by failing.
pub type Progress<'a> = &'a mut dyn FnMut(f32) -> anyhow::Result<()>;

pub struct Pipelines {
    pub scene_layout: BindGroupLayout,
    pub hits_layout: BindGroupLayout,
    pub layers_layout: BindGroupLayout,
    /// One for each kind of cell, then the field's sides and the platform.
    pub cells: Vec<RenderPipeline>,
    /// In the order of [`decals::Kind`].
    pub decals: Vec<RenderPipeline>,
    /// As [`super::tiles::PixelRegion::pipeline`] numbers them.
    pub shading: Vec<RenderPipeline>,
    pub paint_sky: RenderPipeline,
    pub stretch: Stretch,
    /// In the order of `shapes::Kind`.
    pub shapes: Vec<RenderPipeline>,
    maker: Maker,
    /// The recipes for extras, until they are made.
    waiting: Vec<Recipe>,
}

/// What a pipeline draws with and into.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Cells,
    PaintSky,
    Decals(decals::Kind),
    Shade,
    Shapes,
}

/// One variant of the shaders.
pub struct Recipe {
    stage: Stage,
    pub fragment: &'static str,
    pub constants: Vec<(&'static str, f64)>,
}

impl Recipe {
    /// Within each stage these come last, so they can be added later.
    fn is_for_extras(&self) -> bool {
        matches!(self.stage, Stage::Decals(_))
            || self.constants.contains(&("WITH_DECALS", 1.0))
            || EXTRA_SHAPES.contains(&self.fragment)
    }

    pub fn vertex(&self) -> &'static str {
        match self.stage {
            Stage::Cells => "cell_corner",
            Stage::Decals(_) => "decal_corner",
            Stage::Shapes => "shape_corner",
            Stage::PaintSky | Stage::Shade => "whole_picture",
        }
    }
}

/// The sky's is first. Those of each stage are in the order that [`Pipelines`] keeps them in.
pub fn recipes(quality: Quality) -> Vec<Recipe> {
    let mut recipes = Vec::new();
    let mut add = |stage, fragment, constants| recipes.push(Recipe { stage, fragment, constants });
    let reflects = f64::from(quality.reflects());
    add(Stage::PaintSky, "paint_sky", vec![("SKY_SIZE", quality.sky_size().into())]);
    for count in INLINE_COUNTS {
        add(Stage::Cells, if count == 0 { "plain" } else { "bumpy" }, vec![("INLINE", count as f64)]);
    }
    for name in ["bumpy", "field_side", "platform"] {
        add(Stage::Cells, name, vec![("LISTED", 1.0)]);
    }
    for kind in decals::Kind::ALL {
        add(Stage::Decals(kind), kind.shader(), Vec::new());
    }
    let bare = Shading::ALL.map(|shading| (shading, false));
    let with_decals = Shading::ALL[1..].iter().map(|&shading| (shading, true));
    for (shading, has_decals) in bare.into_iter().chain(with_decals) {
        let name = match shading {
            Shading::Sky => "shade_sky",
            Shading::Plain => "shade_plain",
            _ => "shade_smoothly",
        };
        let from = |simplest: Shading| f64::from(shading >= simplest);
        let constants = vec![
            ("REFLECTIONS", reflects),
            ("WITH_BUMPS", from(Shading::Near)),
            ("WITH_SKY", from(Shading::Far)),
            ("WITH_SCENERY", from(Shading::Scenery)),
            ("WITH_DECALS", f64::from(has_decals)),
        ];
        add(Stage::Shade, name, constants);
    }
    for name in ["marble_shadow", "marble", "rod", "banner"].into_iter().chain(EXTRA_SHAPES) {
        add(Stage::Shapes, name, vec![("LISTED", reflects)]);
    }
    recipes
}

impl Pipelines {
    pub fn new(
        device: &Device,
        target: TextureFormat,
        quality: Quality,
        progress: Progress,
    ) -> anyhow::Result<Self> {
        let [scene_layout, hits_layout, layers_layout] = layouts(device);
        let layout = |bind_group_layouts: &[Option<&BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        };
        let maker = Maker {
            device: device.clone(),
            module: module(device, "course", &shaders::source()),
            target,
            scene_only: layout(&[Some(&scene_layout)]),
            with_hits: layout(&[Some(&scene_layout), Some(&hits_layout)]),
            with_layers: layout(&[Some(&scene_layout), Some(&hits_layout), Some(&layers_layout)]),
        };
        let stretch = Stretch::new(device, target);

        let (waiting, mut now): (Vec<_>, Vec<_>) =
            recipes(quality).into_iter().partition(Recipe::is_for_extras);
        let sky = now.remove(0);
        let mut pipelines = Self {
            cells: Vec::new(),
            decals: Vec::new(),
            shading: Vec::new(),
            shapes: Vec::new(),
            paint_sky: maker.make(&sky),
            stretch,
            scene_layout,
            hits_layout,
            layers_layout,
            maker,
            waiting,
        };
        pipelines.add(&now, progress)?;
        Ok(pipelines)
    }

    pub fn has_extras(&self) -> bool {
        self.waiting.is_empty()
    }

    /// After an error they are no longer fit to draw extras.
    pub fn add_extras(&mut self, progress: Progress) -> anyhow::Result<()> {
        let recipes = std::mem::take(&mut self.waiting);
        self.add(&recipes, progress)
    }

    fn add(&mut self, recipes: &[Recipe], progress: Progress) -> anyhow::Result<()> {
        for (made, recipe) in (1..).zip(recipes) {
            let pipeline = self.maker.make(recipe);
            match recipe.stage {
                Stage::Cells => self.cells.push(pipeline),
                Stage::Decals(_) => self.decals.push(pipeline),
                Stage::Shade => self.shading.push(pipeline),
                Stage::Shapes => self.shapes.push(pipeline),
                Stage::PaintSky => self.paint_sky = pipeline,
            }
            progress(made as f32 / recipes.len() as f32)?;
        }
        Ok(())
    }

    /// The textures are the records, the light map and the sky.
    pub fn bind_scene(&self, gpu: &Gpu, uniforms: &wgpu::Buffer, textures: [&TextureView; 3]) -> BindGroup {
        let [records, light, sky] = textures.map(BindingResource::TextureView);
        let sampler = bilinear(&gpu.device);
        let resources =
            [uniforms.as_entire_binding(), records, light, sky, BindingResource::Sampler(&sampler)];
        bind(&gpu.device, &self.scene_layout, &resources)
    }
}

pub fn module(device: &Device, label: &str, source: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

struct Maker {
    device: Device,
    module: wgpu::ShaderModule,
    target: TextureFormat,
    scene_only: wgpu::PipelineLayout,
    with_hits: wgpu::PipelineLayout,
    with_layers: wgpu::PipelineLayout,
}

impl Maker {
    fn make(&self, recipe: &Recipe) -> RenderPipeline {
        let &Recipe { stage, fragment, ref constants } = recipe;
        let buffer = match stage {
            Stage::Cells => Some(ground_pass::GroundVertex::LAYOUT),
            Stage::Decals(_) | Stage::Shapes => Some(shapes::Corner::LAYOUT),
            Stage::PaintSky | Stage::Shade => None,
        };
        let target: wgpu::ColorTargetState = match stage {
            Stage::Cells => HIT_FORMAT.into(),
            Stage::PaintSky => COLOR_FORMAT.into(),
            Stage::Shade => self.target.into(),
            Stage::Decals(kind) => match kind.layer() {
                Layer::Light => blended(COLOR_FORMAT, KEEP_GREATEST),
                Layer::Coat => blended(COLOR_FORMAT, wgpu::BlendComponent::OVER),
            },
            Stage::Shapes => blended(self.target, wgpu::BlendComponent::OVER),
        };
        let depth_compare = match stage {
            Stage::Cells => Some(wgpu::CompareFunction::LessEqual),
            Stage::Decals(kind) if kind.is_flat() => Some(wgpu::CompareFunction::LessEqual),
            Stage::Decals(_) => Some(wgpu::CompareFunction::GreaterEqual),
            Stage::PaintSky | Stage::Shade | Stage::Shapes => None,
        };
        let depth_stencil = depth_compare.is_some().then(|| wgpu::DepthStencilState {
            format: RANK_FORMAT,
            depth_write_enabled: Some(stage == Stage::Cells),
            depth_compare,
            stencil: Default::default(),
            bias: Default::default(),
        });
        let layout = match stage {
            Stage::Cells | Stage::PaintSky => &self.scene_only,
            Stage::Decals(_) | Stage::Shapes => &self.with_hits,
            Stage::Shade => &self.with_layers,
        };
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(recipe.vertex()),
                compilation_options: options.clone(),
                buffers: if buffer.is_some() { std::slice::from_ref(&buffer) } else { &[] },
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            depth_stencil,
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn blended(format: TextureFormat, blend: wgpu::BlendComponent) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: blend, alpha: blend }), ..format.into() }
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
    let scene = layout(&[
        wgpu::BindingType::Buffer {
            ty: Default::default(),
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        texture(TextureSampleType::Float { filterable: false }),
        filtered,
        filtered,
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ]);
    [scene, layout(&[texture(TextureSampleType::Uint)]), layout(&[filtered; 2])]
}

/// It has one level of detail, which software drivers need to stretch a picture the quick way.
pub fn bilinear(device: &Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        lod_max_clamp: 0.0,
        ..Default::default()
    })
}

/// Binds resources in the order of the layout.
pub fn bind(device: &Device, layout: &BindGroupLayout, resources: &[BindingResource]) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
