//! The glow around what is brighter than white: the bright parts are halved again and again, then mixed on the way back.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, TextureView};

use super::gpu::Gpu;
use super::passes;
use super::pipelines::{COLOR_FORMAT, Pipelines};
use super::recipe::{BloomStep, Job};
use super::targets::{canvas, usual_side};

/// The smallest step has about this many rows, so that the glow is as wide at any resolution.
const FEWEST_ROWS: u32 = 24;

pub struct Bloom {
    /// The largest first, each with a group that reads it.
    steps: Vec<(TextureView, BindGroup)>,
}

impl Bloom {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines, size: UVec2) -> Self {
        let halved = |size: &UVec2| (size.y >= 2 * FEWEST_ROWS).then(|| size / 2);
        let step = |size: UVec2| {
            let view = canvas(gpu, size.map(usual_side), COLOR_FORMAT);
            let group = pipelines.bind_pictures(gpu, &[&view]);
            (view, group)
        };
        Self { steps: std::iter::successors(Some(size / 4), halved).map(step).collect() }
    }

    pub fn finished(&self) -> &TextureView {
        &self.steps[0].0
    }

    /// The last of `groups` holds the shaded ground.
    pub fn draw(&self, encoder: &mut CommandEncoder, pipelines: &Pipelines, groups: [&BindGroup; 3]) {
        let first = [(BloomStep::Source, groups[2], self.finished())];
        let pairs = self.steps.array_windows();
        let down = pairs.clone().map(|[larger, smaller]| (BloomStep::Down, &larger.1, &smaller.0));
        let up = pairs.rev().map(|[larger, smaller]| (BloomStep::Up, &smaller.1, &larger.0));
        for (step, source, target) in first.into_iter().chain(down).chain(up) {
            let mut pass = passes::begin_covering(encoder, target, None, None);
            passes::bind(&mut pass, &[groups[0], groups[1], source]);
            pass.set_pipeline(pipelines.get(Job::Bloom(step), true));
            pass.draw(0..3, 0..1);
        }
    }
}
