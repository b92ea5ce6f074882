//! Shows frames through the driver's own surface.
//! One that is lost or hidden costs a frame and nothing more.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use glam::UVec2;
use wgpu::{
    CommandEncoder, CurrentSurfaceTexture, PresentMode, Surface, SurfaceConfiguration, SurfaceTexture,
    TextureFormat, TextureView,
};
use winit::window::Window;

use super::outlet::Outlet;
use crate::render::gpu::Gpu;

/// A surface may refuse a size while its window is being resized or closed, but not this many times running.
const MOST_REFUSALS: u32 = 20;

type MakeSurface = Box<dyn Fn(&Gpu) -> Result<Surface<'static>, wgpu::CreateSurfaceError>>;

pub struct Swapchain {
    /// First, since it must not outlive the surface.
    acquired: Option<SurfaceTexture>,
    surface: Surface<'static>,
    gpu: Gpu,
    make_surface: MakeSurface,
    /// It is told of each frame, where that helps it to pace them.
    window: Option<Arc<Window>>,
    configuration: SurfaceConfiguration,
    is_configured: bool,
    refusals: u32,
}

impl Swapchain {
    pub fn new(gpu: &Gpu, window: &Arc<Window>) -> anyhow::Result<Self> {
        let target = Arc::clone(window);
        let swapchain = Self::on(gpu, Box::new(move |gpu| gpu.instance.create_surface(Arc::clone(&target))))?;
        Ok(Self { window: Some(Arc::clone(window)), ..swapchain })
    }

    pub fn on(gpu: &Gpu, make_surface: MakeSurface) -> anyhow::Result<Self> {
        let surface = make_surface(gpu)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let is_plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let mut configuration =
            surface.get_default_config(&gpu.adapter, 1, 1).context("it cannot draw in this window")?;
        configuration.format = formats.into_iter().find(is_plain).unwrap_or(configuration.format);
        // Where only an sRGB surface is on offer, it is drawn on through a plain view.
        if configuration.format.is_srgb() {
            configuration.view_formats.push(configuration.format.remove_srgb_suffix());
        }
        Ok(Self {
            acquired: None,
            surface,
            gpu: gpu.clone(),
            make_surface,
            window: None,
            configuration,
            is_configured: false,
            refusals: 0,
        })
    }

    fn configure(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<()> {
        let wanted = SurfaceConfiguration {
            width: size.x,
            height: size.y,
            present_mode: if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync },
            // Each queued frame delays a key by a refresh. Without vsync none waits, and 1 would cap the rate.
            desired_maximum_frame_latency: if vsync { 1 } else { 2 },
            ..self.configuration.clone()
        };
        if self.is_configured && wanted == self.configuration {
            return Ok(());
        }
        self.configuration = wanted;
        let refusal = self.gpu.objection_to(|| self.surface.configure(&self.gpu.device, &self.configuration));
        self.gpu.check()?;
        self.is_configured = refusal.is_none();
        match refusal {
            None => self.refusals = 0,
            Some(refusal) => {
                log::info!("{refusal}");
                self.refusals += 1;
                ensure!(self.refusals < MOST_REFUSALS, "the window takes no frames: {refusal}");
            }
        }
        Ok(())
    }
}

impl Outlet for Swapchain {
    fn format(&self) -> TextureFormat {
        self.configuration.format.remove_srgb_suffix()
    }

    fn acquire(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<Option<TextureView>> {
        self.acquired = None;
        self.configure(size, vsync)?;
        if !self.is_configured {
            return Ok(None);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => self.acquired = Some(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => {
                self.acquired = Some(frame);
                self.is_configured = false;
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost => {
                self.surface = (self.make_surface)(&self.gpu)?;
                self.is_configured = false;
            }
            CurrentSurfaceTexture::Validation => {
                self.gpu.finish()?;
                bail!("the window gives nothing to draw on");
            }
        }
        let plain = wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() };
        Ok(self.acquired.as_ref().map(|frame| frame.texture.create_view(&plain)))
    }

    fn show(&mut self, encoder: CommandEncoder) -> anyhow::Result<()> {
        let frame = self.acquired.take().context("no picture was acquired")?;
        self.gpu.queue.submit([encoder.finish()]);
        if let Some(window) = &self.window
            && self.configuration.present_mode == PresentMode::AutoVsync
        {
            window.pre_present_notify();
        }
        self.gpu.queue.present(frame);
        Ok(())
    }
}
