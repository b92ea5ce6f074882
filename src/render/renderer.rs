//! Draws a scene: it marches the ground and then shades it, at a scale of their own,
//! and blends the shapes over it at full size.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CommandEncoder, DeviceType, RenderPass, TextureFormat, TextureView};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, Pipelines};
use super::stream::Stream;
use super::targets::{GroundPicture, LoadedTerrain, canvas, size_of_texture};
use super::tiles::Region;
use super::timer::Timer;
use super::uniforms::{self, FrameUniforms};
use super::{Scene, ground_pass, passes, shapes};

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
    pub timer: Option<&'a Timer>,
}

impl Frame<'_> {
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
    shapes: Stream,
    warms_up: bool,
}

impl Renderer {
    /// `format` is the targets'. It must not be sRGB: the shaders encode, which costs less in software.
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
            pipelines: Pipelines::new(&gpu.device, format, quality),
            uniforms,
            sky: canvas(gpu, UVec2::splat(quality.sky_size()), COLOR_FORMAT),
            loaded: None,
            picture: None,
            cells: Stream::default(),
            shapes: Stream::default(),
            warms_up: false,
        }
    }

    /// Some drivers compile a pipeline only when it first draws. This makes the next frame use them all,
    /// so that none stalls a race.
    pub fn warm_up(&mut self) {
        self.warms_up = true;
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
        let size = frame.size();
        let largest = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
        let ground_size = (size.as_dvec2() * frame.scale).round().as_uvec2().clamp(UVec2::ONE, largest);
        let view = scene.camera.view(size);
        let uniforms = uniforms::for_frame(scene, &view, ground_size, size);
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));
        let loaded = self.load(encoder, scene);
        let picture = self.picture.take().filter(|picture| picture.size == ground_size);
        let picture = picture
            .unwrap_or_else(|| GroundPicture::new(&self.gpu, &self.pipelines, ground_size, self.format));

        let mut plan =
            ground_pass::plan(&scene.terrain.cells, &view.scaled(frame.scale), scene.sight, ground_size);
        let mut shapes = shapes::polygons(scene, &loaded.scenery, &view);
        let warms_up = std::mem::take(&mut self.warms_up);
        if warms_up {
            ground_pass::warm_up(&mut plan);
            shapes::warm_up(&mut shapes);
        }

        let timestamps = frame.timer.map(Timer::at_start);
        let mut pass = begin(encoder, &picture.hits, Some(&picture.ranks), timestamps);
        pass.set_bind_group(0, &loaded.with_sky, &[]);
        self.cells.draw(&self.gpu, &mut pass, &self.pipelines.cells, &plan.polygons);
        drop(pass);

        let bind = |pass: &mut RenderPass| {
            pass.set_bind_group(0, &loaded.with_sky, &[]);
            pass.set_bind_group(1, &picture.with_hits, &[]);
        };
        let shade = |pass: &mut RenderPass| {
            bind(pass);
            for regions in plan.regions.chunk_by(|one, next| one.shading == next.shading) {
                pass.set_pipeline(&self.pipelines.shading[regions[0].shading as usize]);
                for Region { corner, size, .. } in regions {
                    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
                    pass.draw(0..3, 0..1);
                }
            }
        };
        let is_rescaled = ground_size != size || warms_up;
        if is_rescaled {
            shade(&mut begin(encoder, &picture.colors, None, None));
        }
        let mut pass = begin(encoder, frame.target, None, frame.timer.map(Timer::at_end));
        if is_rescaled {
            self.pipelines.stretch.draw(&mut pass, &picture.with_colors);
            bind(&mut pass);
        } else {
            shade(&mut pass);
            pass.set_scissor_rect(0, 0, size.x, size.y);
        }
        self.shapes.draw(&self.gpu, &mut pass, &self.pipelines.shapes, &shapes);
        (self.loaded, self.picture) = (Some(loaded), Some(picture));
        pass
    }

    /// Uploads the scene's terrain unless it is there already, and paints its sky if the mood has changed.
    fn load(&mut self, encoder: &mut CommandEncoder, scene: &Scene) -> LoadedTerrain {
        let has_sky = self.loaded.as_ref().is_some_and(|old| old.terrain.mood == scene.terrain.mood);
        let loaded = match self.loaded.take() {
            Some(last) if Arc::ptr_eq(&last.terrain, &scene.terrain) => last,
            last => LoadedTerrain::new(
                &self.gpu,
                &self.pipelines,
                &scene.terrain,
                &self.uniforms,
                &self.sky,
                last,
            ),
        };
        if !has_sky {
            let mut pass = begin(encoder, &self.sky, None, None);
            pass.set_bind_group(0, &loaded.without_sky, &[]);
            pass.set_pipeline(&self.pipelines.paint_sky);
            pass.draw(0..3, 0..1);
        }
        if let Some(ball) = scene.balls.first().filter(|_| self.quality.reflects()) {
            loaded.list_bumps_near(&self.gpu, ball.center);
        }
        loaded
    }
}

fn begin(
    encoder: &mut CommandEncoder,
    view: &TextureView,
    ranks: Option<&TextureView>,
    timestamp_writes: Option<wgpu::RenderPassTimestampWrites>,
) -> RenderPass<'static> {
    // A ray that hits nothing writes nothing, so the first pass begins clear. The others cover every pixel.
    let load = if ranks.is_some() { wgpu::LoadOp::default() } else { wgpu::LoadOp::Load };
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let colors = wgpu::RenderPassColorAttachment { ops, ..passes::attachment(view) };
    passes::begin(encoder, colors, ranks, timestamp_writes)
}
