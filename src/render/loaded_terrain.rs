//! A level on the GPU: its records and its maps of light, and what is written into them for each frame.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec3Swizzles};
use wgpu::{BindGroup, TextureUsages, TextureView};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, Pipelines};
use super::records::RecordTexture;
use super::scenery::Scenery;
use super::targets::{self, size_of_texture};
use super::terrain::cells::{RESERVED_RECORDS, RecordTexel, bump_record};
use super::terrain::lamp_map;
use super::world_pictures::WorldPictures;
use super::{Quality, Scene, Terrain};
use crate::level::Bump;

/// The least room that a level with moving bumps keeps for a frame's records.
pub const LEAST_SPARE_RECORDS: usize = 16_384;

/// What every level is bound with.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub uniforms: &'a wgpu::Buffer,
    pub world: &'a WorldPictures,
    pub quality: Quality,
}

pub struct LoadedTerrain {
    pub terrain: Arc<Terrain>,
    pub scenery: Scenery,
    records: RecordTexture,
    light: TextureView,
    lamps: TextureView,
    pub group: BindGroup,
}

impl LoadedTerrain {
    /// It takes over the light map's texture from `last`, so that two are not in memory at once.
    pub fn new(shared: Shared, terrain: &Arc<Terrain>, last: Option<Self>) -> Self {
        let own = &terrain.cells.records;
        let spare = if terrain.landscape.has_movers() { own.len().max(LEAST_SPARE_RECORDS) } else { 0 };
        let records = RecordTexture::new(shared.gpu, own, spare);

        let light_map = &terrain.light_map;
        let light = filled(shared.gpu, last.map(|last| last.light), light_map.size, &light_map.texels);
        let lamps = if shared.quality.has_effects() {
            let (size, texels) =
                lamp_map::bake(&terrain.level, &terrain.landscape.still(), &terrain.mood.look().pool);
            filled(shared.gpu, None, size, &texels)
        } else {
            light.clone()
        };
        let group = shared.bind([&records.view, &light, &lamps]);
        Self { terrain: Arc::clone(terrain), scenery: Scenery::new(terrain), records, light, lamps, group }
    }

    /// Puts a frame's records behind the level's own. Only heaps of wide moving bumps outgrow the room for them.
    pub fn append_records(&mut self, shared: Shared, records: &[RecordTexel]) {
        let own = &self.terrain.cells.records;
        if own.len() + records.len() > self.records.capacity() {
            self.records = RecordTexture::new(shared.gpu, own, records.len() * 3 / 2);
            self.group = shared.bind([&self.records.view, &self.light, &self.lamps]);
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
    pub fn bind(self, level: [&TextureView; 3]) -> BindGroup {
        self.pipelines.bind_scene(self.gpu, self.uniforms, level, self.world)
    }
}

/// `spare` is used if it has that size.
fn filled(gpu: &Gpu, spare: Option<TextureView>, size: UVec2, texels: &[[u8; 4]]) -> TextureView {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let spare = spare.filter(|spare| size_of_texture(spare.texture()) == size);
    let view = spare
        .unwrap_or_else(|| targets::texture(gpu, size, COLOR_FORMAT, usage).create_view(&Default::default()));
    targets::write(gpu, view.texture(), UVec2::ZERO, size, texels.as_flattened());
    view
}
