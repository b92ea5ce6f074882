//! A world's sky and its two tiles, which are painted on the GPU when a level of that world is first shown.

use std::convert::Infallible;

use glam::UVec2;
use wgpu::{RenderPipeline, Texture, TextureUsages, TextureView};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, filling_pipeline, module};
use super::stretch::Stretch;
use super::targets::{self, canvas};
use super::{Quality, compilers, passes, shaders};
use crate::level::World;

/// The ground's tile covers this many units each way, which is a whole number of squares.
pub const TILE_SIDE: f64 = 400.0;
/// The entry points, in the order of the pictures.
const PAINTERS: [&str; 3] = ["paint_sky", "paint_ground", "paint_pool"];

pub struct WorldPictures {
    pub sky: TextureView,
    pub ground: TextureView,
    pub pool: TextureView,
    halve: Stretch,
    painted: Option<World>,
}

impl WorldPictures {
    /// Blank.
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let side = quality.tile_size();
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let tile = wgpu::TextureDescriptor {
            mip_level_count: side.ilog2() + 1,
            ..targets::descriptor(UVec2::splat(side), COLOR_FORMAT, usage)
        };
        let [ground, pool] =
            [(); 2].map(|()| gpu.device.create_texture(&tile).create_view(&Default::default()));
        let sky = canvas(gpu, UVec2::splat(quality.sky_size()), COLOR_FORMAT);
        Self { sky, ground, pool, halve: Stretch::new(&gpu.device, COLOR_FORMAT), painted: None }
    }

    /// Does nothing if they show this world already.
    pub fn paint(&mut self, gpu: &Gpu, world: World) {
        if self.painted.replace(world) == Some(world) {
            return;
        }
        let module = module(&gpu.device, world.name(), &shaders::painter_source(world));
        let pictures = [&self.sky, &self.ground, &self.pool];
        let make = |index: usize| filling_pipeline(&gpu.device, &module, PAINTERS[index], COLOR_FORMAT);
        let Ok(()) = compilers::make_each(gpu, &[0, 1, 2], make, |index, painter| {
            self.paint_one(gpu, pictures[index].texture(), &painter);
            Ok::<(), Infallible>(())
        });
    }

    /// It is submitted at once, so that the driver paints while the next painter compiles.
    fn paint_one(&self, gpu: &Gpu, texture: &Texture, painter: &RenderPipeline) {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut begin = |level| passes::begin_covering(&mut encoder, &level_of(texture, level), None, None);
        let mut pass = begin(0);
        pass.set_pipeline(painter);
        pass.draw(0..3, 0..1);
        drop(pass);
        for level in 1..texture.mip_level_count() {
            self.halve
                .draw(&mut begin(level), &self.halve.source(&gpu.device, &level_of(texture, level - 1)));
        }
        gpu.queue.submit([encoder.finish()]);
    }
}

fn level_of(texture: &Texture, level: u32) -> TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        base_mip_level: level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}
