//! A pipeline for each kind of thing that a diorama draws. The time to compile one goes by the size of its module,
//! so each file is a module of its own, and what only one game draws waits for that game.

use std::cell::OnceCell;

use wgpu::{
    BindGroupLayout, BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, ColorTargetState,
    RenderPipeline, ShaderModule, TextureFormat,
};

use super::instances::Thing;
use super::meshes::Vertex;
use crate::render::pipelines::{Progress, module};

pub const SHADE_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
const PIPELINES: f32 = 5.0;

const COMMON: &str = include_str!("../../../shaders/diorama.wgsl");
const SHADE: &str = include_str!("../../../shaders/diorama_shade.wgsl");
const SOLID: &str = include_str!("../../../shaders/diorama_solid.wgsl");
const MARBLE: &str = include_str!("../../../shaders/diorama_marble.wgsl");
const SPRITES: &str = include_str!("../../../shaders/diorama_sprites.wgsl");
const LAWN: &str = include_str!("../../../shaders/diorama_lawn.wgsl");
const SKY: &str = include_str!("../../../shaders/diorama_sky.wgsl");

#[cfg(test)]
pub const SOURCE: &str = concat!(
    include_str!("../../../shaders/diorama.wgsl"),
    include_str!("../../../shaders/diorama_shade.wgsl"),
    include_str!("../../../shaders/diorama_solid.wgsl"),
    include_str!("../../../shaders/diorama_marble.wgsl"),
    include_str!("../../../shaders/diorama_sprites.wgsl"),
    include_str!("../../../shaders/diorama_lawn.wgsl"),
    include_str!("../../../shaders/diorama_sky.wgsl"),
);

/// The bind groups of shaders/diorama.wgsl, in their order.
pub struct Layouts {
    pub table: BindGroupLayout,
    pub maps: BindGroupLayout,
    pub image: BindGroupLayout,
}

pub struct DioramaPipelines {
    pub shade: RenderPipeline,
    pub solid: RenderPipeline,
    pub marble: RenderPipeline,
    pub mark: RenderPipeline,
    pub wisp: RenderPipeline,
    poster: OnceCell<RenderPipeline>,
    lawn_and_blade: OnceCell<[RenderPipeline; 2]>,
    sky_and_star: OnceCell<[RenderPipeline; 2]>,
    solids: ShaderModule,
    maker: Maker,
}

#[derive(Clone, Copy, PartialEq)]
enum DrawOrder {
    Shade,
    /// They alone write their depth.
    Bodies,
    Behind,
    Blended,
}

/// The buffers that a vertex shader reads. Without a mesh it goes by the vertex's number.
#[derive(Clone, Copy)]
enum Reads {
    Nothing,
    Things,
    MeshAndThings,
}

impl DioramaPipelines {
    pub fn new(
        device: &wgpu::Device,
        target: TextureFormat,
        samples: u32,
        progress: Progress,
    ) -> anyhow::Result<Self> {
        let maker = Maker { device: device.clone(), layouts: Layouts::new(device), target, samples };
        let [solids, sprites] = [SOLID, SPRITES].map(|source| maker.module(source));
        let mut made = 0.0;
        let mut next = |module: &ShaderModule, order: DrawOrder, name: &str| {
            let pipeline = maker.make(module, order, Reads::MeshAndThings, name);
            made += 1.0;
            progress(made / PIPELINES).map(|()| pipeline)
        };
        Ok(Self {
            shade: next(&maker.module(SHADE), DrawOrder::Shade, "shade")?,
            solid: next(&solids, DrawOrder::Bodies, "solid")?,
            marble: next(&maker.module(MARBLE), DrawOrder::Bodies, "marble")?,
            mark: next(&sprites, DrawOrder::Blended, "mark")?,
            wisp: next(&sprites, DrawOrder::Blended, "wisp")?,
            poster: OnceCell::new(),
            lawn_and_blade: OnceCell::new(),
            sky_and_star: OnceCell::new(),
            solids,
            maker,
        })
    }

    pub fn layouts(&self) -> &Layouts {
        &self.maker.layouts
    }

    pub fn poster(&self) -> &RenderPipeline {
        self.poster
            .get_or_init(|| self.maker.make(&self.solids, DrawOrder::Bodies, Reads::MeshAndThings, "poster"))
    }

    pub fn lawn_and_blade(&self) -> &[RenderPipeline; 2] {
        self.lawn_and_blade.get_or_init(|| {
            let module = self.maker.module(LAWN);
            [(Reads::Nothing, "lawn"), (Reads::Things, "blade")]
                .map(|(reads, name)| self.maker.make(&module, DrawOrder::Behind, reads, name))
        })
    }

    pub fn sky_and_star(&self) -> &[RenderPipeline; 2] {
        self.sky_and_star.get_or_init(|| {
            let module = self.maker.module(SKY);
            [(DrawOrder::Behind, "sky"), (DrawOrder::Blended, "star")]
                .map(|(order, name)| self.maker.make(&module, order, Reads::Nothing, name))
        })
    }
}

struct Maker {
    device: wgpu::Device,
    layouts: Layouts,
    target: TextureFormat,
    samples: u32,
}

impl Maker {
    fn module(&self, source: &str) -> ShaderModule {
        module(&self.device, "diorama", &[COMMON, source].concat())
    }

    fn make(&self, module: &ShaderModule, order: DrawOrder, reads: Reads, name: &str) -> RenderPipeline {
        let Layouts { table, maps, image } = &self.layouts;
        let is_in_scene = order != DrawOrder::Shade;
        let bind_group_layouts: &[_] =
            if is_in_scene { &[Some(table), Some(maps), Some(image)] } else { &[Some(table)] };
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
        let buffers: &[_] = match reads {
            Reads::Nothing => &[],
            Reads::Things => &[Some(Thing::LAYOUT)],
            Reads::MeshAndThings => &[Some(Thing::LAYOUT), Some(Vertex::LAYOUT)],
        };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(name),
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&format!("{name}_corner")),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &[Some(self.color_target(order))],
            }),
            depth_stencil: is_in_scene.then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(order == DrawOrder::Bodies),
                depth_compare: Some(wgpu::CompareFunction::LessEqual),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: (order == DrawOrder::Bodies).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            multisample: wgpu::MultisampleState {
                count: if is_in_scene { self.samples } else { 1 },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }

    fn color_target(&self, order: DrawOrder) -> ColorTargetState {
        let most = BlendComponent {
            src_factor: BlendFactor::One,
            dst_factor: BlendFactor::One,
            operation: BlendOperation::Max,
        };
        let blended = |blend, format: TextureFormat| ColorTargetState { blend: Some(blend), ..format.into() };
        match order {
            DrawOrder::Shade => blended(BlendState { color: most, alpha: most }, SHADE_FORMAT),
            DrawOrder::Bodies | DrawOrder::Behind => self.target.into(),
            DrawOrder::Blended => blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING, self.target),
        }
    }
}

impl Layouts {
    fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            let entries = Vec::from_iter((0..).zip(types).map(entry));
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let numbers =
            BindingType::Buffer { ty: Default::default(), has_dynamic_offset: false, min_binding_size: None };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            table: layout(&[numbers, sampler, sampler]),
            maps: layout(&[texture; 3]),
            image: layout(&[texture]),
        }
    }
}
