//! A window with the adapter that draws for it, and the way that frames get from one to the other.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Context;
use glam::UVec2;
use wgpu::TextureView;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::painter::Painter;
use super::shared_memory::{SharedMemory, Shown};
use super::swapchain::Swapchain;
use crate::render::Quality;
use crate::render::gpu::Gpu;
use crate::render::widgets::Widgets;
use crate::screens::Scenery;

enum Outlet {
    Swapchain(Box<Swapchain>),
    SharedMemory(Box<SharedMemory>),
}

pub struct Display {
    pub window: Arc<Window>,
    pub gpu: Gpu,
    outlet: Outlet,
    pub painter: Painter,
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
        let outlet = match SharedMemory::new(&gpu, &window) {
            Some(memory) => Outlet::SharedMemory(Box::new(memory)),
            None => Outlet::Swapchain(Box::new(Swapchain::new(&gpu, &window, surface)?)),
        };
        let format = match &outlet {
            Outlet::Swapchain(swapchain) => swapchain.format(),
            Outlet::SharedMemory(_) => SharedMemory::FORMAT,
        };
        log::info!("drawing with {} in {format:?}", gpu.name());

        let painter = Painter::new(&gpu, format, quality.unwrap_or(Quality::for_adapter(&gpu)));
        Ok(Self { window, gpu, outlet, painter })
    }

    pub fn size(&self) -> UVec2 {
        let size = self.window.inner_size();
        UVec2::new(size.width, size.height)
            .min(UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d))
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        if let Outlet::Swapchain(swapchain) = &mut self.outlet {
            swapchain.set_vsync(vsync);
        }
    }

    /// The frame before the last, where `present` does not itself wait until a frame is shown.
    pub fn previous_frame(&self) -> Option<Shown> {
        match &self.outlet {
            Outlet::Swapchain(_) => None,
            Outlet::SharedMemory(memory) => memory.previous(),
        }
    }

    /// Call before the event loop sleeps: a thread that is still showing a frame may read the loop's events
    /// from the connection that they share, and nothing would wake it for them.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        match &mut self.outlet {
            Outlet::Swapchain(_) => Ok(()),
            Outlet::SharedMemory(memory) => memory.finish(),
        }
    }

    /// Returns the time that went into encoding the frame, or `None` if there was nothing to draw it on.
    pub fn present(
        &mut self,
        scene: &Scenery,
        widgets: &Widgets,
        scale: f64,
    ) -> anyhow::Result<Option<Duration>> {
        let size = self.size();
        if size.min_element() == 0 {
            return Ok(None);
        }
        let mut encoding = None;
        let draw = |target: &TextureView| {
            let started = Instant::now();
            let encoder = self.painter.encode(target, scene, widgets, scale);
            encoding = Some(started.elapsed());
            encoder
        };
        match &mut self.outlet {
            Outlet::Swapchain(swapchain) => swapchain.show(size, draw)?,
            Outlet::SharedMemory(memory) => memory.show(size, draw)?,
        }
        self.gpu.check()?;
        Ok(encoding)
    }
}
