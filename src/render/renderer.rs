//! Draws a scene: it marches the ground and then shades it, at a scale of their own,
//! and blends the shapes over it at full size.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat, TextureView};

use super::frame_passes::{FramePasses, Streams};
use super::gpu::Gpu;
use super::loaded_terrain::{LoadedTerrain, Shared};
use super::pipelines::{Pipelines, Progress};
use super::rehearsal::Rehearsal;
use super::split_screen::MOST_VIEWS;
use super::targets::{GroundPicture, PictureForm, size_of_texture, usual_side};
use super::terrain::cells::RecordTexel;
use super::terrain::frame_cells::FrameCells;
use super::timer::Timer;
use super::uniforms::{self, FrameUniforms};
use super::world_pictures::WorldPictures;
use super::{Quality, Scene, View, ground_pass, shapes};

/// However heavy a frame is, the ground's picture is not made lower than this.
const FEWEST_ROWS: u32 = 3;

/// Where and how large to draw.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub target: &'a TextureView,
    /// The ground's resolution relative to the target's.
    pub scale: f64,
    /// The ground is drawn coarser than `scale` if it would take more [`FrameCost::work`] than this.
    pub most_work: f64,
    /// Whether there is time for the effects of a preset that has them.
    pub allows_effects: bool,
    pub timer: Option<&'a Timer>,
}

/// What went into a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameCost {
    pub scale: f64,
    /// How many times a ray looks at a bump, as estimated before drawing, and with nothing taken as hidden.
    pub work: f64,
}

impl<'a> Frame<'a> {
    /// Untimed, and however long it takes.
    pub fn new(target: &'a TextureView, scale: f64) -> Self {
        Self { target, scale, most_work: f64::INFINITY, allows_effects: true, timer: None }
    }

    pub(super) fn size(&self) -> UVec2 {
        size_of_texture(self.target.texture())
    }
}

pub struct Renderer {
    gpu: Gpu,
    quality: Quality,
    format: TextureFormat,
    pipelines: Pipelines,
    uniforms: wgpu::Buffer,
    world: WorldPictures,
    loaded: Option<LoadedTerrain>,
    /// Those of the last few draws, the newest last, since each view of a frame may have its own scale.
    pictures: VecDeque<Arc<GroundPicture>>,
    streams: Streams,
    effort: FrameCost,
}

impl Renderer {
    /// `format` is the targets'. It must not be sRGB: the shaders encode, which costs less in software.
    /// It has no pipelines yet. [`Self::draw`] makes those that it needs, and [`Self::prepare`] does so beforehand.
    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        let uniforms = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<FrameUniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            gpu: gpu.clone(),
            quality,
            format,
            pipelines: Pipelines::new(gpu, format, quality),
            uniforms,
            world: WorldPictures::new(gpu, quality),
            loaded: None,
            pictures: VecDeque::new(),
            streams: Streams::default(),
            effort: FrameCost::default(),
        }
    }

    /// Makes the pipelines that it lacks, and draws with each, since some drivers compile one only then.
    /// A player of plain levels never pays for those of the extras.
    pub fn prepare(&mut self, with_extras: bool, progress: Progress) -> anyhow::Result<()> {
        let rehearsal = Rehearsal::new(self.shared(), self.format);
        rehearsal.stretch(&self.pipelines.stretch, self.format);
        self.pipelines.add(&self.gpu, with_extras, Some(&rehearsal), progress)
    }

    /// One step of [`Self::prepare`]. Returns how many are left.
    #[cfg(web)]
    pub fn prepare_one(&mut self, with_extras: bool) -> usize {
        let rehearsal = Rehearsal::new(self.shared(), self.format);
        self.pipelines.add_one(with_extras, &rehearsal)
    }

    /// For a single picture, which needs few of them compiled to the end.
    pub fn prepare_unrehearsed(&mut self) -> anyhow::Result<()> {
        self.pipelines.add(&self.gpu, false, None, &mut |_| self.gpu.check())
    }

    fn shared(&self) -> Shared<'_> {
        let Self { gpu, pipelines, uniforms, world, .. } = self;
        Shared { gpu, pipelines, uniforms, world, quality: self.quality }
    }

    /// Whether a renderer that was prepared needs no more pipelines for this scene.
    pub fn is_ready_for(&self, scene: &Scene) -> bool {
        scene.terrain.level.is_plain() || self.pipelines.has_extras()
    }

    /// Makes and rehearses all that this scene needs. Any error comes with the next frame's.
    pub fn warm_up(&mut self, scene: &Scene) {
        self.add_missing(scene);
        self.pipelines.rehearse(&Rehearsal::new(self.shared(), self.format));
    }

    fn add_missing(&mut self, scene: &Scene) {
        self.pipelines.add(&self.gpu, !scene.terrain.level.is_plain(), None, &mut |_| Ok(())).ok();
    }

    /// That of the last frame.
    pub fn effort(&self) -> FrameCost {
        self.effort
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// What the last frame's rays hit.
    pub(super) fn hits(&self) -> Option<&wgpu::Texture> {
        self.pictures.back().map(|picture| picture.hits.texture())
    }

    /// Once for each submission. The last pass is returned open, for the HUD to be drawn in.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, frame: Frame, scene: &Scene) -> RenderPass<'static> {
        self.add_missing(scene);
        let size = frame.size();
        let view = scene.camera.view(size);
        let cells = ground_pass::cells_in_sight(scene, &view);
        let (plan, ground_size) = self.plan(frame, scene, &cells, &view);
        let has_effects = frame.allows_effects && self.quality.has_effects();
        let uniforms = uniforms::for_frame(scene, &view, self.quality, ground_size, size);
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));
        self.world.paint(&self.gpu, scene.terrain.mood.world);
        let loaded = self.load(scene, &cells.records, has_effects);
        let form =
            PictureForm { size: ground_size, has_layers: !scene.terrain.level.is_plain(), has_effects };
        let picture = self.picture_of(form);

        let density = if has_effects { self.quality.weather_density() } else { 1 };
        let motes = if scene.has_weather { density * scene.terrain.mood.look().weather.count } else { 0 };
        let mut passes = FramePasses {
            gpu: &self.gpu,
            pipelines: &self.pipelines,
            streams: &mut self.streams,
            encoder,
            scene: &loaded.group,
            picture: &picture,
            frame,
        };
        passes.march(&plan.polygons);
        passes.draw_decals(&plan.decals);
        passes.shade(&plan.tiles.shadings(&view, scene.sight.fade_start()));
        passes.draw_effects(&plan.tiles);
        let pass =
            passes.finish(&plan.tiles, &shapes::polygons(scene, &loaded.scenery, &view, has_effects), motes);
        self.loaded = Some(loaded);
        pass
    }

    fn picture_of(&mut self, form: PictureForm) -> Arc<GroundPicture> {
        let kept = self.pictures.iter().find(|picture| picture.form == form).cloned();
        let picture = kept
            .unwrap_or_else(|| Arc::new(GroundPicture::new(&self.gpu, &self.pipelines, form, self.format)));
        if self.pictures.len() == MOST_VIEWS {
            self.pictures.pop_front();
        }
        self.pictures.push_back(Arc::clone(&picture));
        picture
    }

    /// With the size of the ground's picture.
    fn plan(
        &mut self,
        frame: Frame,
        scene: &Scene,
        cells: &FrameCells,
        view: &View,
    ) -> (ground_pass::GroundDraw, UVec2) {
        let largest = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
        let plan_at = |scale: f64| {
            let size = (frame.size().as_dvec2() * scale).round().as_uvec2().clamp(UVec2::ONE, largest);
            let size = if scale < 1.0 { size.map(usual_side).min(largest) } else { size };
            (ground_pass::plan(scene, cells, &view.scaled(scale), size), size)
        };
        let coarsest = f64::from(FEWEST_ROWS) / f64::from(frame.size().y);
        let mut scale = frame.scale;
        // Work falls more slowly than the pixels do, since outlines are padded, so one try may not be enough.
        loop {
            let (plan, size) = plan_at(scale);
            if plan.work <= frame.most_work || scale <= coarsest {
                self.effort = FrameCost { scale, work: plan.work };
                return (plan, size);
            }
            // In steps, since each size needs new textures.
            let halvings = (plan.work / frame.most_work).log2().ceil().max(1.0);
            scale = (scale * 0.5_f64.powf(halvings / 2.0)).max(coarsest);
        }
    }

    /// Uploads the scene's terrain unless it is there already. `records` are this frame's.
    fn load(&mut self, scene: &Scene, records: &[RecordTexel], has_effects: bool) -> LoadedTerrain {
        let mut loaded = match self.loaded.take() {
            Some(last) if Arc::ptr_eq(&last.terrain, &scene.terrain) => last,
            last => LoadedTerrain::new(self.shared(), &scene.terrain, last),
        };
        loaded.append_records(self.shared(), records);
        if let Some(ball) = scene.balls.first().filter(|_| has_effects) {
            loaded.list_bumps_near(&self.gpu, scene, ball.center);
        }
        loaded
    }
}
