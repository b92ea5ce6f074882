//! Draws a scene: it marches the ground and then shades it, at a scale of their own,
//! and blends the shapes over it at full size.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CommandEncoder, DeviceType, LoadOp, RenderPass, StoreOp, TextureFormat, TextureView};

use super::decals::{Decals, Layer};
use super::gpu::Gpu;
use super::loaded_terrain::{LoadedTerrain, Shared};
use super::pipelines::{COLOR_FORMAT, Pipelines, Progress};
use super::stream::Stream;
use super::targets::{GroundPicture, canvas, size_of_texture, usual_side};
use super::terrain::cells::RecordTexel;
use super::terrain::frame_cells::FrameCells;
use super::tiles::PixelRegion;
use super::timer::Timer;
use super::uniforms::{self, FrameUniforms};
use super::{Scene, View, ground_pass, passes, rehearsal, shapes};

/// However heavy a frame is, the ground's picture is not made lower than this.
const FEWEST_ROWS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Quality {
    /// For software rendering
    Low,
    /// Adds a glossy ground, true reflections in the marble and a sharper sky
    Medium,
    /// Adds supersampling
    High,
}

impl Quality {
    pub fn for_adapter(gpu: &Gpu) -> Self {
        match gpu.adapter.get_info().device_type {
            DeviceType::Cpu => Self::Low,
            DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    /// The ground's resolution, relative to the picture's, when there is time for it.
    pub fn best_scale(self) -> f64 {
        if self == Self::High { 2.0 } else { 1.0 }
    }

    pub(super) fn reflects(self) -> bool {
        self != Self::Low
    }

    /// Not a power of two, whose rows would all compete for the same lines of a processor's cache.
    pub(super) fn sky_size(self) -> u32 {
        if self == Self::Low { 1040 } else { 2080 }
    }
}

/// Where and how large to draw.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub target: &'a TextureView,
    /// The ground's resolution relative to the target's.
    pub scale: f64,
    /// The ground is drawn coarser than `scale` if it would take more [`FrameCost::work`] than this.
    pub most_work: f64,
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
        Self { target, scale, most_work: f64::INFINITY, timer: None }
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
    sky: TextureView,
    loaded: Option<LoadedTerrain>,
    picture: Option<GroundPicture>,
    cells: Stream,
    /// In the order of [`Layer`].
    decals: [Stream; 2],
    shapes: Stream,
    effort: FrameCost,
}

impl Renderer {
    /// `format` is the targets'. It must not be sRGB: the shaders encode, which costs less in software.
    pub fn new(
        gpu: &Gpu,
        format: TextureFormat,
        quality: Quality,
        progress: Progress,
    ) -> anyhow::Result<Self> {
        let pipelines = Pipelines::new(&gpu.device, format, quality, progress)?;
        let uniforms = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<FrameUniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Ok(Self {
            gpu: gpu.clone(),
            quality,
            format,
            pipelines,
            uniforms,
            sky: canvas(gpu, UVec2::splat(quality.sky_size()), COLOR_FORMAT),
            loaded: None,
            picture: None,
            cells: Stream::default(),
            decals: Default::default(),
            shapes: Stream::default(),
            effort: FrameCost::default(),
        })
    }

    /// Submits a draw with each pipeline, for the drivers that compile one only then.
    pub fn rehearse(&self, progress: Progress) -> anyhow::Result<()> {
        rehearsal::run(&self.gpu, &self.pipelines, self.format, &self.uniforms, progress)
    }

    /// Whether [`Self::draw`] needs no more pipelines for this scene. It makes those that it lacks, but slowly.
    pub fn is_ready_for(&self, scene: &Scene) -> bool {
        scene.terrain.level.is_plain() || self.pipelines.has_extras()
    }

    /// Makes the pipelines for levels with extras. A player of plain levels never pays for them.
    pub fn add_extras(&mut self, progress: Progress) -> anyhow::Result<()> {
        self.pipelines.add_extras(progress)
    }

    /// Makes and rehearses all that this scene needs. Any error comes with the next frame's.
    pub fn warm_up(&mut self, scene: &Scene) {
        self.prepare_for(scene);
        self.rehearse(&mut |_| Ok(())).ok();
    }

    fn prepare_for(&mut self, scene: &Scene) {
        if !self.is_ready_for(scene) {
            self.add_extras(&mut |_| Ok(())).ok();
        }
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
        self.picture.as_ref().map(|picture| picture.hits.texture())
    }

    /// Once for each submission. The last pass is returned open, for the HUD to be drawn in.
    pub fn draw(&mut self, encoder: &mut CommandEncoder, frame: Frame, scene: &Scene) -> RenderPass<'static> {
        self.prepare_for(scene);
        let size = frame.size();
        let view = scene.camera.view(size);
        let cells = ground_pass::cells_in_sight(scene, &view);
        let (plan, ground_size) = self.plan(frame, scene, &cells, &view);
        let uniforms = uniforms::for_frame(scene, &view, ground_size, size);
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));
        let loaded = self.load(encoder, scene, &cells.records);
        let has_layers = !scene.terrain.level.is_plain();
        let picture =
            self.picture.take().filter(|last| last.size == ground_size && last.has_layers == has_layers);
        let picture = picture.unwrap_or_else(|| {
            GroundPicture::new(&self.gpu, &self.pipelines, ground_size, self.format, has_layers)
        });

        let shapes = shapes::polygons(scene, &loaded.scenery, &view);

        let timestamps = frame.timer.and_then(Timer::at_start);
        let store = if plan.decals.is_empty() { StoreOp::Discard } else { StoreOp::Store };
        let ranks = passes::depths_with(&picture.ranks, LoadOp::Clear(1.0), store);
        // A ray that hits nothing writes nothing, so this pass begins clear.
        let mut pass = passes::begin(encoder, passes::attachment(&picture.hits), Some(ranks), timestamps);
        pass.set_bind_group(0, &loaded.with_sky, &[]);
        self.cells.draw(&self.gpu, &mut pass, &self.pipelines.cells, &plan.polygons);
        drop(pass);
        self.draw_decals(encoder, &plan.decals, &loaded, &picture);

        let bind = |pass: &mut RenderPass| {
            pass.set_bind_group(0, &loaded.with_sky, &[]);
            pass.set_bind_group(1, &picture.with_hits, &[]);
        };
        let shade = |pass: &mut RenderPass| {
            bind(pass);
            pass.set_bind_group(2, &picture.with_layers, &[]);
            for regions in plan.regions.chunk_by(|one, next| one.pipeline() == next.pipeline()) {
                pass.set_pipeline(&self.pipelines.shading[regions[0].pipeline()]);
                for PixelRegion { corner, size, .. } in regions {
                    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                    pass.draw(0..3, 0..1);
                }
            }
        };
        let is_rescaled = ground_size != size;
        if is_rescaled {
            shade(&mut begin_covering(encoder, &picture.colors, None));
        }
        let mut pass = begin_covering(encoder, frame.target, frame.timer.and_then(Timer::at_end));
        if is_rescaled {
            self.pipelines.stretch.draw(&mut pass, &picture.with_colors);
            bind(&mut pass);
        } else {
            shade(&mut pass);
            pass.set_scissor_rect(0, 0, size.x, size.y);
        }
        self.shapes.draw(&self.gpu, &mut pass, &self.pipelines.shapes, &shapes);
        self.loaded = Some(loaded);
        self.picture = Some(picture);
        pass
    }

    fn draw_decals(
        &mut self,
        encoder: &mut CommandEncoder,
        decals: &Decals,
        loaded: &LoadedTerrain,
        picture: &GroundPicture,
    ) {
        if decals.is_empty() {
            return;
        }
        for ((layer, target), stream) in Layer::ALL.into_iter().zip(&picture.layers).zip(&mut self.decals) {
            let ranks = passes::depths_with(&picture.ranks, LoadOp::Load, StoreOp::Store);
            let mut pass = passes::begin(encoder, passes::attachment(target), Some(ranks), None);
            pass.set_bind_group(0, &loaded.with_sky, &[]);
            pass.set_bind_group(1, &picture.with_hits, &[]);
            stream.draw(&self.gpu, &mut pass, &self.pipelines.decals, &decals.polygons(layer));
        }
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

    /// Uploads the scene's terrain unless it is there already, and paints its sky if the mood has changed.
    /// `records` are this frame's.
    fn load(
        &mut self,
        encoder: &mut CommandEncoder,
        scene: &Scene,
        records: &[RecordTexel],
    ) -> LoadedTerrain {
        let shared =
            Shared { gpu: &self.gpu, pipelines: &self.pipelines, uniforms: &self.uniforms, sky: &self.sky };
        let has_sky = self.loaded.as_ref().is_some_and(|old| old.terrain.mood == scene.terrain.mood);
        let mut loaded = match self.loaded.take() {
            Some(last) if Arc::ptr_eq(&last.terrain, &scene.terrain) => last,
            last => LoadedTerrain::new(shared, &scene.terrain, last),
        };
        loaded.append_records(shared, records);
        if !has_sky {
            let mut pass = begin_covering(encoder, &self.sky, None);
            pass.set_bind_group(0, &loaded.without_sky(shared), &[]);
            pass.set_pipeline(&self.pipelines.paint_sky);
            pass.draw(0..3, 0..1);
        }
        if let Some(ball) = scene.balls.first().filter(|_| self.quality.reflects()) {
            loaded.list_bumps_near(&self.gpu, scene, ball.center);
        }
        loaded
    }
}

/// A pass that covers every pixel, and so need not begin clear.
fn begin_covering(
    encoder: &mut CommandEncoder,
    view: &TextureView,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'static> {
    let ops = wgpu::Operations { load: LoadOp::Load, store: StoreOp::Store };
    let colors = wgpu::RenderPassColorAttachment { ops, ..passes::attachment(view) };
    passes::begin(encoder, colors, None, timestamp_writes)
}
