//! Draws all that a window shows: the scene, then the widgets.

use glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::render::diorama::DioramaRenderer;
use crate::render::gpu::Gpu;
use crate::render::offscreen::{Picture, canvas, size_of_texture};
use crate::render::timer::Timer;
use crate::render::widgets::{WidgetRenderer, Widgets};
use crate::render::{Frame, Quality, Renderer};
use crate::screens::Scenery;

pub struct Painter {
    gpu: Gpu,
    format: TextureFormat,
    renderer: Renderer,
    /// Made when a tabletop is first shown.
    diorama_renderer: Option<DioramaRenderer>,
    pub widgets: WidgetRenderer,
    timer: Option<Timer>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: TextureFormat, quality: Quality) -> Self {
        let mut renderer = Renderer::new(gpu, format, quality);
        renderer.warm_up();
        let widgets = WidgetRenderer::new(gpu, format);
        Self { gpu: gpu.clone(), format, renderer, diorama_renderer: None, widgets, timer: None }
    }

    pub fn quality(&self) -> Quality {
        self.renderer.quality()
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality() {
            self.renderer = Renderer::new(&self.gpu, self.format, quality);
            self.renderer.warm_up();
        }
    }

    /// Timing a frame is not free, so it is done only on request.
    pub fn set_timed(&mut self, is_timed: bool) {
        if is_timed != self.timer.is_some() {
            self.timer = is_timed.then(|| Timer::new(&self.gpu)).flatten();
        }
    }

    pub fn gpu_milliseconds(&self) -> Option<f64> {
        self.timer.as_ref().and_then(Timer::milliseconds)
    }

    pub fn capture(
        &mut self,
        size: UVec2,
        scene: &Scenery,
        widgets: &Widgets,
        scale: f64,
    ) -> anyhow::Result<Picture> {
        let target = canvas(&self.gpu, size.max(UVec2::ONE), self.format);
        let encoder = self.encode(&target, scene, widgets, scale);
        self.gpu.queue.submit([encoder.finish()]);
        Picture::read(&self.gpu, target.texture())
    }

    pub fn encode(
        &mut self,
        target: &TextureView,
        scene: &Scenery,
        widgets: &Widgets,
        scale: f64,
    ) -> CommandEncoder {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (frame, format) = (Frame { target, scale, timer: self.timer.as_ref() }, self.format);
        let mut pass = match scene {
            Scenery::Course(scene) => self.renderer.draw(&mut encoder, frame, scene),
            Scenery::Tabletop(diorama) => self
                .diorama_renderer
                .get_or_insert_with(|| DioramaRenderer::new(&self.gpu, format))
                .draw(&mut encoder, frame, diorama),
        };
        let size = size_of_texture(target.texture());
        self.widgets.draw(&mut pass, size, widgets);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut encoder);
        }
        encoder
    }
}
