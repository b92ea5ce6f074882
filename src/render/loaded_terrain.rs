//! A level on the GPU: its records and its light map, and what is written into them for each frame.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec3Swizzles};
use wgpu::{BindGroup, TextureUsages, TextureView};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, Pipelines};
use super::records::RecordTexture;
use super::scenery::Scenery;
use super::targets::{self, size_of_texture};
use super::terrain::cells::{RESERVED_RECORDS, RecordTexel, bump_record};
use super::{Scene, Terrain};
use crate::level::Bump;

/// The least room that a level with moving bumps keeps for a frame's records.
pub const LEAST_SPARE_RECORDS: usize = 16_384;

/// What every level is bound with.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub uniforms: &'a wgpu::Buffer,
    pub sky: &'a TextureView,
}

pub struct LoadedTerrain {
    pub terrain: Arc<Terrain>,
    pub scenery: Scenery,
    records: RecordTexture,
    light: TextureView,
    pub with_sky: BindGroup,
}

impl LoadedTerrain {
    /// It takes over the light map's texture from `last`, so that two are not in memory at once.
    pub fn new(shared: Shared, terrain: &Arc<Terrain>, last: Option<Self>) -> Self {
        let own = &terrain.cells.records;
        let spare = if terrain.landscape.has_movers() { own.len().max(LEAST_SPARE_RECORDS) } else { 0 };
        let records = RecordTexture::new(shared.gpu, own, spare);

        let size = terrain.light_map.size;
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let light = last.map(|last| last.light).filter(|light| size_of_texture(light.texture()) == size);
        let light = light.unwrap_or_else(|| {
            targets::texture(shared.gpu, size, COLOR_FORMAT, usage).create_view(&Default::default())
        });
        targets::write(
            shared.gpu,
            light.texture(),
            UVec2::ZERO,
            size,
            terrain.light_map.texels.as_flattened(),
        );

        let with_sky = shared.bind([&records.view, &light, shared.sky]);
        Self { terrain: Arc::clone(terrain), scenery: Scenery::new(terrain), records, light, with_sky }
    }

    /// For painting the sky, which cannot be bound while it is drawn into.
    pub fn without_sky(&self, shared: Shared) -> BindGroup {
        shared.bind([&self.records.view, &self.light, &self.light])
    }

    /// Puts a frame's records behind the level's own. Only heaps of wide moving bumps outgrow the room for them.
    pub fn append_records(&mut self, shared: Shared, records: &[RecordTexel]) {
        let own = &self.terrain.cells.records;
        if own.len() + records.len() > self.records.capacity() {
            self.records = RecordTexture::new(shared.gpu, own, records.len() * 3 / 2);
            self.with_sky = shared.bind([&self.records.view, &self.light, shared.sky]);
        }
        self.records.write(shared.gpu, own.len(), records);
    }

    /// Lists the bumps nearest to a marble, behind their count, for its reflections to march.
    pub fn list_bumps_near(&self, gpu: &Gpu, scene: &Scene, center: DVec3) {
        let gap = |bump: &Bump| bump.center().distance(center.xy()) - bump.radius;
        let movers = scene.moving_bumps();
        let bumps = self.terrain.level.bumps.iter().chain(&movers);
        let mut nearby: Vec<&Bump> = bumps.filter(|bump| gap(bump) < 900.0).collect();
        nearby.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        nearby.truncate(RESERVED_RECORDS - 1);
        let mut records = vec![[nearby.len() as f32; 4]];
        records.extend(nearby.into_iter().map(bump_record));
        self.records.write(gpu, 0, &records);
    }
}

impl Shared<'_> {
    fn bind(self, textures: [&TextureView; 3]) -> BindGroup {
        self.pipelines.bind_scene(self.gpu, self.uniforms, textures)
    }
}
