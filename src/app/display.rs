//! The window's surface, and everything that draws on it: the scene, then the widgets.
//! A surface that is lost, hidden or of no size costs a frame and nothing more.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, PresentMode, Surface, SurfaceConfiguration, TextureFormat, TextureView};
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::render::diorama::DioramaRenderer;
use crate::render::gpu::Gpu;
use crate::render::offscreen::{Picture, canvas};
use crate::render::timer::Timer;
use crate::render::widgets::{WidgetRenderer, Widgets};
use crate::render::{Frame, Quality, Renderer};
use crate::screens::Scenery;

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    surface: Surface<'static>,
    configuration: SurfaceConfiguration,
    is_configured: bool,
    renderer: Renderer,
    /// Made when a tabletop is first shown.
    diorama_renderer: Option<DioramaRenderer>,
    pub widgets: WidgetRenderer,
    timer: Option<Timer>,
}

impl Display {
    /// `None` takes the quality that suits the adapter.
    pub fn new(
        event_loop: &ActiveEventLoop,
        window: Arc<Window>,
        quality: Option<Quality>,
    ) -> anyhow::Result<Self> {
        let (gpu, surface) = Gpu::find(
            || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(event_loop.owned_display_handle())),
            |instance| Ok(Some(instance.create_surface(Arc::clone(&window))?)),
        )?;
        let surface = surface.context("the window has no surface")?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let is_plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let mut configuration =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the adapter cannot draw in a window")?;
        let format = formats.into_iter().find(is_plain).unwrap_or(configuration.format);
        // Where only an sRGB surface is on offer, it is drawn on through a plain view.
        let plain = format.remove_srgb_suffix();
        (configuration.format, configuration.view_formats) =
            (format, if plain == format { vec![] } else { vec![plain] });
        log::info!("drawing with {} in {format:?}", gpu.name());

        let mut renderer = Renderer::new(&gpu, plain, quality.unwrap_or(Quality::for_adapter(&gpu)));
        renderer.warm_up();
        Ok(Self {
            widgets: WidgetRenderer::new(&gpu, plain),
            timer: None,
            is_configured: false,
            window,
            gpu,
            surface,
            configuration,
            renderer,
            diorama_renderer: None,
        })
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
            .min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }

    pub fn quality(&self) -> Quality {
        self.renderer.quality()
    }

    pub fn set_quality(&mut self, quality: Quality) {
        if quality != self.quality() {
            self.renderer = Renderer::new(&self.gpu, self.format(), quality);
            self.renderer.warm_up();
        }
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        self.is_configured &= std::mem::replace(&mut self.configuration.present_mode, mode) == mode;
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

    /// Returns the time that went into encoding the frame, or `None` if there was nothing to draw it on.
    pub fn present(
        &mut self,
        scene: &Scenery,
        widgets: &Widgets,
        scale: f64,
    ) -> anyhow::Result<Option<Duration>> {
        let Some(frame) = self.acquire()? else { return Ok(None) };
        let view = frame
            .texture
            .create_view(&wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() });
        let started = Instant::now();
        let commands = self.encode(&view, scene, widgets, scale);
        let encoding = started.elapsed();
        self.gpu.queue.submit([commands]);
        if self.configuration.present_mode == PresentMode::AutoVsync {
            self.window.pre_present_notify();
        }
        self.gpu.queue.present(frame);
        self.gpu.check()?;
        Ok(Some(encoding))
    }

    /// The same frame as a picture.
    pub fn capture(&mut self, scene: &Scenery, widgets: &Widgets, scale: f64) -> anyhow::Result<Picture> {
        let target = canvas(&self.gpu, self.size().max(UVec2::ONE), self.format());
        let commands = self.encode(&target, scene, widgets, scale);
        self.gpu.queue.submit([commands]);
        Picture::read(&self.gpu, target.texture())
    }

    fn format(&self) -> TextureFormat {
        self.configuration.format.remove_srgb_suffix()
    }

    fn acquire(&mut self) -> anyhow::Result<Option<wgpu::SurfaceTexture>> {
        let size = self.size();
        if size.min_element() == 0 {
            return Ok(None);
        }
        if !self.is_configured || size != UVec2::new(self.configuration.width, self.configuration.height) {
            (self.configuration.width, self.configuration.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.configuration);
            // It can fail while the window is being resized or closed, and is then tried again.
            self.is_configured = self.gpu.check().inspect_err(|error| log::info!("{error:#}")).is_ok();
            if !self.is_configured {
                return Ok(None);
            }
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.is_configured = false;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost => {
                self.surface = self.gpu.instance.create_surface(Arc::clone(&self.window))?;
                self.is_configured = false;
            }
            CurrentSurfaceTexture::Validation => self.gpu.check()?,
        }
        Ok(None)
    }

    fn encode(
        &mut self,
        target: &TextureView,
        scene: &Scenery,
        widgets: &Widgets,
        scale: f64,
    ) -> wgpu::CommandBuffer {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (frame, format) = (Frame { target, scale, timer: self.timer.as_ref() }, self.format());
        let mut pass = match scene {
            Scenery::Course(scene) => self.renderer.draw(&mut encoder, frame, scene),
            Scenery::Tabletop(diorama) => self
                .diorama_renderer
                .get_or_insert_with(|| DioramaRenderer::new(&self.gpu, format))
                .draw(&mut encoder, frame, diorama),
        };
        let size = UVec2::new(target.texture().width(), target.texture().height());
        self.widgets.draw(&mut pass, size, widgets);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut encoder);
        }
        encoder.finish()
    }
}
