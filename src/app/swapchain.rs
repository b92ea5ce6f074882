//! Shows frames through the driver's own surface.
//! One that is lost or hidden costs a frame and nothing more.

use std::sync::Arc;

use anyhow::Context;
use glam::UVec2;
use wgpu::{
    CommandEncoder, CurrentSurfaceTexture, PresentMode, Surface, SurfaceConfiguration, SurfaceTexture,
    TextureFormat, TextureView,
};
use winit::window::Window;

use crate::render::gpu::Gpu;

pub struct Swapchain {
    gpu: Gpu,
    window: Arc<Window>,
    surface: Surface<'static>,
    configuration: SurfaceConfiguration,
    is_configured: bool,
}

impl Swapchain {
    pub fn new(gpu: &Gpu, window: &Arc<Window>, surface: Surface<'static>) -> anyhow::Result<Self> {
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
        Ok(Self {
            gpu: gpu.clone(),
            window: Arc::clone(window),
            surface,
            configuration,
            is_configured: false,
        })
    }

    pub fn format(&self) -> TextureFormat {
        self.configuration.format.remove_srgb_suffix()
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        self.is_configured &= std::mem::replace(&mut self.configuration.present_mode, mode) == mode;
    }

    /// Does not call `draw` if there is nothing to draw on just now.
    pub fn show(
        &mut self,
        size: UVec2,
        draw: impl FnOnce(&TextureView) -> CommandEncoder,
    ) -> anyhow::Result<()> {
        let Some(frame) = self.acquire(size)? else { return Ok(()) };
        let plain = wgpu::TextureViewDescriptor { format: Some(self.format()), ..Default::default() };
        self.gpu.queue.submit([draw(&frame.texture.create_view(&plain)).finish()]);
        if self.configuration.present_mode == PresentMode::AutoVsync {
            self.window.pre_present_notify();
        }
        self.gpu.queue.present(frame);
        Ok(())
    }

    fn acquire(&mut self, size: UVec2) -> anyhow::Result<Option<SurfaceTexture>> {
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
}
