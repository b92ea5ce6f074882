//! Every pipeline and bind group layout, made once.
//! The ground has one for each count of bumps, specialised by the shader's overridable constants.

use wgpu::{BindGroupLayout, Device, RenderPipeline, ShaderStages, TextureFormat, TextureSampleType};

use super::terrain::cells::INLINE_COUNTS;
use super::tiles::Shading;
use super::{Quality, ground_pass, shaders, shapes};

pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const HIT_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
pub const RANK_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

pub struct Pipelines {
    pub scene_layout: BindGroupLayout,
    pub picture_layout: BindGroupLayout,
    /// One for each kind of cell, then the field's sides and the platform.
    pub cells: Vec<RenderPipeline>,
    /// In the order of [`Shading`].
    pub shading: [RenderPipeline; 5],
    pub paint_sky: RenderPipeline,
    pub smooth_to_target: RenderPipeline,
    pub smooth_to_texture: RenderPipeline,
    pub rescale: RenderPipeline,
    /// In the order of `shapes::Kind`.
    pub shapes: [RenderPipeline; 4],
}

/// What a pipeline draws with and into.
#[derive(Clone, Copy)]
enum Stage {
    Cells,
    PaintSky,
    Pixels(TextureFormat),
    Shapes(TextureFormat),
}

impl Pipelines {
    pub fn new(device: &Device, target: TextureFormat, quality: Quality) -> Self {
        let (scene_layout, picture_layout) = layouts(device);
        let layout = |bind_group_layouts: &[Option<&BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..Default::default()
            })
        };
        let source = wgpu::ShaderSource::Wgsl(shaders::source().into());
        let maker = Maker {
            device,
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            without_picture: layout(&[Some(&scene_layout)]),
            with_picture: layout(&[Some(&scene_layout), Some(&picture_layout)]),
        };

        let reflects = f64::from(quality.reflects());
        let (gloss, listed) = (("REFLECTIONS", reflects), ("LISTED", 1.0));
        let inline = |&count: &usize| {
            maker.make(Stage::Cells, if count == 0 { "plain" } else { "bumpy" }, &[("INLINE", count as f64)])
        };
        let mut cells: Vec<_> = INLINE_COUNTS.iter().map(inline).collect();
        cells.extend(
            ["bumpy", "field_side", "platform"].map(|name| maker.make(Stage::Cells, name, &[listed])),
        );
        let shade = |shading: Shading| {
            let (name, sky, bumps) = match shading {
                Shading::Sky => ("shade_sky", true, false),
                Shading::Plain => ("shade_ground", false, false),
                Shading::Near => ("shade_ground", false, true),
                Shading::Anything => ("shade_ground", true, true),
                Shading::Scenery => ("shade_scenery", true, true),
            };
            maker.make(
                Stage::Pixels(COLOR_FORMAT),
                name,
                &[gloss, ("WITH_SKY", sky.into()), ("WITH_BUMPS", bumps.into())],
            )
        };
        Self {
            cells,
            shading: Shading::ALL.map(shade),
            paint_sky: maker.make(Stage::PaintSky, "paint_sky", &[("SKY_SIZE", quality.sky_size().into())]),
            smooth_to_target: maker.make(Stage::Pixels(target), "smooth_edges", &[]),
            smooth_to_texture: maker.make(Stage::Pixels(COLOR_FORMAT), "smooth_edges", &[]),
            rescale: maker.make(Stage::Pixels(target), "rescale", &[]),
            shapes: ["marble_shadow", "marble", "rod", "banner"]
                .map(|shape| maker.make(Stage::Shapes(target), shape, &[("LISTED", reflects)])),
            scene_layout,
            picture_layout,
        }
    }
}

struct Maker<'a> {
    device: &'a Device,
    module: wgpu::ShaderModule,
    without_picture: wgpu::PipelineLayout,
    with_picture: wgpu::PipelineLayout,
}

impl Maker<'_> {
    fn make(&self, stage: Stage, fragment: &str, constants: &[(&str, f64)]) -> RenderPipeline {
        let (vertex, buffer) = match stage {
            Stage::Cells => ("cell_corner", Some(ground_pass::Corner::LAYOUT)),
            Stage::Shapes(_) => ("shape_corner", Some(shapes::Corner::LAYOUT)),
            _ => ("whole_picture", None),
        };
        let target: wgpu::ColorTargetState = match stage {
            Stage::Cells => HIT_FORMAT.into(),
            Stage::PaintSky => COLOR_FORMAT.into(),
            Stage::Pixels(format) => format.into(),
            Stage::Shapes(format) => {
                let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                wgpu::ColorTargetState { blend, ..format.into() }
            }
        };
        let depth_stencil = matches!(stage, Stage::Cells).then(|| wgpu::DepthStencilState {
            format: RANK_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        });
        let reads_picture = matches!(stage, Stage::Pixels(_) | Stage::Shapes(_));
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(if reads_picture { &self.with_picture } else { &self.without_picture }),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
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

/// Groups 0 and 1 of the shaders.
fn layouts(device: &Device) -> (BindGroupLayout, BindGroupLayout) {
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
    (scene, layout(&[filtered, texture(TextureSampleType::Uint)]))
}

/// Binds resources in the order of the layout.
pub fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
