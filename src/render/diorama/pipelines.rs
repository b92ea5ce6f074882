//! The diorama's shader module, and a pipeline for each kind of thing that it draws.
//! All share one layout: the frame's numbers, a sampler and one texture.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipeline, TextureFormat};

use super::instances::Thing;
use super::meshes::Vertex;
use crate::render::pipelines::{Progress, module};

pub const SHADE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;
const PIPELINES: f32 = 6.0;

pub const SOURCE: &str = concat!(
    include_str!("../../../shaders/diorama.wgsl"),
    include_str!("../../../shaders/diorama_shade.wgsl"),
    include_str!("../../../shaders/diorama_marble.wgsl"),
    include_str!("../../../shaders/diorama_sky.wgsl"),
);

pub struct DioramaPipelines {
    pub layout: wgpu::BindGroupLayout,
    pub shade: RenderPipeline,
    pub solid: RenderPipeline,
    pub marble: RenderPipeline,
    pub poster: RenderPipeline,
    pub sky: RenderPipeline,
    pub star: RenderPipeline,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Shade,
    Things,
    Sky,
    Stars,
}

impl DioramaPipelines {
    pub fn new(device: &wgpu::Device, target: TextureFormat, progress: Progress) -> anyhow::Result<Self> {
        let layout = bind_group_layout(device);
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let module = module(device, "diorama", SOURCE);
        let make = |stage: Stage, name: &str| {
            let blend = |operation| {
                let color =
                    BlendComponent { src_factor: BlendFactor::One, dst_factor: BlendFactor::One, operation };
                Some(BlendState { color, alpha: color })
            };
            let color_target = match stage {
                Stage::Shade => {
                    wgpu::ColorTargetState { blend: blend(BlendOperation::Max), ..SHADE_FORMAT.into() }
                }
                Stage::Stars => wgpu::ColorTargetState { blend: blend(BlendOperation::Add), ..target.into() },
                _ => target.into(),
            };
            let is_in_scene = stage != Stage::Shade;
            let buffers = [Some(Vertex::LAYOUT), Some(Thing::LAYOUT)];
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module: &module,
                    entry_point: Some(&format!("{name}_corner")),
                    compilation_options: Default::default(),
                    buffers: &buffers[..if matches!(stage, Stage::Shade | Stage::Things) { 2 } else { 1 }],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &module,
                    entry_point: Some(name),
                    compilation_options: Default::default(),
                    targets: &[Some(color_target)],
                }),
                depth_stencil: is_in_scene.then(|| wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(stage == Stage::Things),
                    depth_compare: Some(wgpu::CompareFunction::LessEqual),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    cull_mode: (stage == Stage::Things).then_some(wgpu::Face::Back),
                    ..Default::default()
                },
                multisample: wgpu::MultisampleState {
                    count: if is_in_scene { SAMPLES } else { 1 },
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
        };
        let mut made = 0.0;
        let mut next = |stage: Stage, name: &str| {
            let pipeline = make(stage, name);
            made += 1.0;
            progress(made / PIPELINES).map(|()| pipeline)
        };
        Ok(Self {
            shade: next(Stage::Shade, "shade")?,
            solid: next(Stage::Things, "solid")?,
            marble: next(Stage::Things, "marble")?,
            poster: next(Stage::Things, "poster")?,
            sky: next(Stage::Sky, "sky")?,
            star: next(Stage::Stars, "star")?,
            layout,
        })
    }
}

fn bind_group_layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty,
        count: None,
    };
    let numbers = wgpu::BindingType::Buffer {
        ty: Default::default(),
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let entries = [entry(0, numbers), entry(1, sampler), entry(2, texture)];
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
