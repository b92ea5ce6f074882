//! Every pipeline and bind group layout, made once.
//! The ground has one for each count of bumps, specialised by the shader's overridable constants.

use wgpu::{BindGroupLayout, Device, RenderPipeline, ShaderStages, TextureFormat, TextureSampleType};

use super::stretch::Stretch;
use super::terrain::cells::INLINE_COUNTS;
use super::tiles::Shading;
use super::{Quality, ground_pass, shaders, shapes};

pub const COLOR_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const HIT_FORMAT: TextureFormat = TextureFormat::Rg32Uint;
pub const RANK_FORMAT: TextureFormat = TextureFormat::Depth16Unorm;

pub struct Pipelines {
    pub scene_layout: BindGroupLayout,
    pub hits_layout: BindGroupLayout,
    /// One for each kind of cell, then the field's sides and the platform.
    pub cells: Vec<RenderPipeline>,
    /// In the order of [`Shading`].
    pub shading: [RenderPipeline; 5],
    pub paint_sky: RenderPipeline,
    pub stretch: Stretch,
    /// In the order of `shapes::Kind`.
    pub shapes: [RenderPipeline; 4],
}

/// What a pipeline draws with and into.
#[derive(Clone, Copy)]
enum Stage {
    Cells,
    PaintSky,
    Shade,
    Shapes,
}

impl Pipelines {
    pub fn new(device: &Device, target: TextureFormat, quality: Quality) -> Self {
        let (scene_layout, hits_layout) = layouts(device);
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
            target,
            scene_only: layout(&[Some(&scene_layout)]),
            with_hits: layout(&[Some(&scene_layout), Some(&hits_layout)]),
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
            let name = match shading {
                Shading::Sky => "shade_sky",
                Shading::Plain => "shade_plain",
                _ => "shade_smoothly",
            };
            let from = |simplest: Shading| f64::from(shading >= simplest);
            let constants = [
                gloss,
                ("WITH_BUMPS", from(Shading::Near)),
                ("WITH_SKY", from(Shading::Far)),
                ("WITH_SCENERY", from(Shading::Scenery)),
            ];
            maker.make(Stage::Shade, name, &constants)
        };
        Self {
            cells,
            shading: Shading::ALL.map(shade),
            paint_sky: maker.make(Stage::PaintSky, "paint_sky", &[("SKY_SIZE", quality.sky_size().into())]),
            stretch: Stretch::new(device, target),
            shapes: ["marble_shadow", "marble", "rod", "banner"]
                .map(|shape| maker.make(Stage::Shapes, shape, &[("LISTED", reflects)])),
            scene_layout,
            hits_layout,
        }
    }
}

struct Maker<'a> {
    device: &'a Device,
    module: wgpu::ShaderModule,
    target: TextureFormat,
    scene_only: wgpu::PipelineLayout,
    with_hits: wgpu::PipelineLayout,
}

impl Maker<'_> {
    fn make(&self, stage: Stage, fragment: &str, constants: &[(&str, f64)]) -> RenderPipeline {
        let (vertex, buffer) = match stage {
            Stage::Cells => ("cell_corner", Some(ground_pass::Corner::LAYOUT)),
            Stage::Shapes => ("shape_corner", Some(shapes::Corner::LAYOUT)),
            _ => ("whole_picture", None),
        };
        let target: wgpu::ColorTargetState = match stage {
            Stage::Cells => HIT_FORMAT.into(),
            Stage::PaintSky => COLOR_FORMAT.into(),
            Stage::Shade => self.target.into(),
            Stage::Shapes => {
                let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                wgpu::ColorTargetState { blend, ..self.target.into() }
            }
        };
        let depth_stencil = matches!(stage, Stage::Cells).then(|| wgpu::DepthStencilState {
            format: RANK_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::LessEqual),
            stencil: Default::default(),
            bias: Default::default(),
        });
        let layout = match stage {
            Stage::Cells | Stage::PaintSky => &self.scene_only,
            Stage::Shade | Stage::Shapes => &self.with_hits,
        };
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment),
            layout: Some(layout),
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
    (scene, layout(&[texture(TextureSampleType::Uint)]))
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
pub fn bind(
    device: &Device,
    layout: &BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries: Vec<_> = (0..).zip(resources.iter().cloned()).map(entry).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
