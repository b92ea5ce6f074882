//! Makes the pipeline for a recipe: what it reads, what it draws into, and how it blends and tests depth.

use wgpu::{CompareFunction, Device, RenderPipeline, StencilOperation, TextureFormat};

use super::decals::Layer;
use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, HIT_FORMAT, RANK_FORMAT, module};
use super::recipe::{BloomStep, CellJob, Job, Recipe};
use super::tiles::{self, Shading};
use super::{ground_pass, shaders, shapes};

const KEEP_GREATEST: wgpu::BlendComponent = wgpu::BlendComponent {
    src_factor: wgpu::BlendFactor::One,
    dst_factor: wgpu::BlendFactor::One,
    operation: wgpu::BlendOperation::Max,
};

pub struct Maker {
    device: Device,
    module: wgpu::ShaderModule,
    target: TextureFormat,
    /// With one, two and three groups.
    layouts: [wgpu::PipelineLayout; 3],
}

impl Maker {
    /// `target` is the final picture's format.
    pub fn new(gpu: &Gpu, target: TextureFormat, groups: [&wgpu::BindGroupLayout; 3]) -> Self {
        let layout = |count: usize| {
            gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.map(Some)[..count],
                ..Default::default()
            })
        };
        Self {
            device: gpu.device.clone(),
            module: module(&gpu.device, "course", &shaders::source()),
            target,
            layouts: [1, 2, 3].map(layout),
        }
    }

    pub fn make(&self, recipe: Recipe) -> RenderPipeline {
        let buffer = match recipe.job {
            Job::Cell(_) => Some(ground_pass::GroundVertex::LAYOUT),
            Job::Decal(_) | Job::Shape(_) => Some(shapes::Corner::LAYOUT),
            Job::Shade { .. } | Job::Mirror | Job::Compose { .. } => Some(tiles::CORNER_LAYOUT),
            Job::Bloom(_) | Job::Weather => None,
        };
        let constants = &recipe.constants();
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(recipe.fragment()),
            layout: Some(&self.layouts[group_count(recipe.job) - 1]),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(recipe.vertex()),
                compilation_options: options.clone(),
                buffers: if buffer.is_some() { std::slice::from_ref(&buffer) } else { &[] },
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(recipe.fragment()),
                compilation_options: options,
                targets: &[Some(self.target_of(recipe))],
            }),
            depth_stencil: use_of_ranks(recipe.job),
            primitive: Default::default(),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    pub fn target_of(&self, recipe: Recipe) -> wgpu::ColorTargetState {
        match recipe.job {
            Job::Cell(_) => HIT_FORMAT.into(),
            Job::Decal(kind) if kind.layer() == Layer::Light => blended(COLOR_FORMAT, KEEP_GREATEST),
            Job::Decal(_) => blended(COLOR_FORMAT, wgpu::BlendComponent::OVER),
            Job::Shade { .. } if recipe.has_effects() => COLOR_FORMAT.into(),
            Job::Bloom(BloomStep::Up) => blended(COLOR_FORMAT, wgpu::BlendState::ALPHA_BLENDING.color),
            Job::Mirror | Job::Bloom(_) => COLOR_FORMAT.into(),
            Job::Shade { .. } | Job::Compose { .. } => self.target.into(),
            Job::Shape(_) | Job::Weather => blended(self.target, wgpu::BlendComponent::OVER),
        }
    }
}

/// How many of the scene, the hits and the other pictures it reads.
pub fn group_count(job: Job) -> usize {
    match job {
        Job::Cell(_) => 1,
        Job::Decal(_) => 2,
        _ => 3,
    }
}

/// Cells write their ranks, and level ones mark the stencil. Decals go by the ranks, and shading by both.
/// Other cells leave the stencil alone, or a software driver would march even their hidden pixels.
pub fn use_of_ranks(job: Job) -> Option<wgpu::DepthStencilState> {
    use CompareFunction::{Always, Equal, Greater, GreaterEqual, Less, LessEqual};
    let (by_rank, by_mark) = match job {
        // A pool has the rank of its cell's own ground, which comes first.
        Job::Cell(CellJob::Plain | CellJob::Pool) => (Less, Always),
        Job::Cell(_) => (LessEqual, Always),
        Job::Decal(kind) => (if kind.is_flat() { LessEqual } else { GreaterEqual }, Always),
        // These are drawn at the depth that is left where a ray met nothing.
        Job::Shade { shading: Shading::Sky, .. } => (Equal, Always),
        Job::Shade { shading, .. } => (if shading.has_bumps() { Greater } else { Always }, Equal),
        _ => return None,
    };
    let marks = matches!(job, Job::Cell(CellJob::Plain | CellJob::Pool));
    let pass_op = if marks { StencilOperation::Replace } else { StencilOperation::Keep };
    let face = wgpu::StencilFaceState { compare: by_mark, pass_op, ..Default::default() };
    let write_mask = if marks { 0xff } else { 0 };
    Some(wgpu::DepthStencilState {
        format: RANK_FORMAT,
        depth_write_enabled: Some(matches!(job, Job::Cell(_))),
        depth_compare: Some(by_rank),
        stencil: wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask },
        bias: Default::default(),
    })
}

fn blended(format: TextureFormat, blend: wgpu::BlendComponent) -> wgpu::ColorTargetState {
    wgpu::ColorTargetState { blend: Some(wgpu::BlendState { color: blend, alpha: blend }), ..format.into() }
}
