//! All that lives and dies with one device: its outlet, its renderers, and the compiling of those.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use glam::UVec2;
use wgpu::TextureView;

use super::compilation::{Compilation, Report};
use super::outlet::{Outlet, ShownFrame};
use super::painter::{Compiled, Need, PaintRequest, Painter};
use super::progress_page::ProgressPage;
use crate::platform::clock::Instant;
use crate::render::gpu::Gpu;
use crate::render::offscreen::{Picture, canvas, size_of_texture};
use crate::render::timer::Reading;
use crate::render::widget_images::WidgetImages;
use crate::render::{FrameCost, Quality};
use crate::session::Wake;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acquired {
    /// A picture of this size. It is the same one until it has been presented.
    Picture(UVec2),
    /// There is nothing to draw on just now.
    Nothing,
    /// The device or its shaders are not ready, and there will be a wake when they have got further.
    Compiling,
}

/// A frame that has been presented.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub effort: FrameCost,
    pub encoding: Duration,
    /// Of an earlier frame, on adapters that can time one.
    pub reading: Option<Reading>,
    /// See [`Outlet::previous`].
    pub previous: Option<ShownFrame>,
}

pub struct Graphics {
    /// First, so that its thread has ended before anything else goes.
    compilation: Option<Compilation<Compiled>>,
    progress_page: Option<ProgressPage>,
    acquired: Option<TextureView>,
    painter: Painter,
    outlet: Box<dyn Outlet>,
    pub gpu: Gpu,
    wake: Wake,
}

impl Graphics {
    /// It begins to compile the course's renderer at once.
    pub fn new(gpu: Gpu, outlet: Box<dyn Outlet>, quality: Quality, wake: Wake) -> anyhow::Result<Self> {
        log::info!("drawing with {} in {:?}", gpu.name(), outlet.format());
        let painter = Painter::new(&gpu, outlet.format());
        gpu.check()?;
        let mut graphics =
            Self { compilation: None, progress_page: None, acquired: None, painter, outlet, gpu, wake };
        graphics.compile(Need::Course(quality))?;
        Ok(graphics)
    }

    pub fn is_compiling(&self) -> bool {
        self.compilation.is_some()
    }

    pub fn has_acquired(&self) -> bool {
        self.acquired.is_some()
    }

    /// `size` is zero for a window that cannot be seen.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<Acquired> {
        if let Some(compilation) = &mut self.compilation {
            // On a context that is lost, the next step would panic.
            #[cfg(web)]
            self.outlet.finish()?;
            match compilation.take_report()? {
                None => return Ok(Acquired::Compiling),
                Some(Report::Progress(share, _hold)) => {
                    self.show_progress(size, vsync, share)?;
                    return Ok(Acquired::Compiling);
                }
                Some(Report::Done(compiled)) => {
                    self.painter.install(compiled);
                    self.compilation = None;
                    self.progress_page = None;
                }
            }
        }
        let target = self.target(size, vsync)?;
        Ok(target.map_or(Acquired::Nothing, |target| Acquired::Picture(size_of_texture(target.texture()))))
    }

    /// `None` if the request needs a renderer that must first be compiled.
    pub fn present(
        &mut self,
        request: PaintRequest,
        images: &mut WidgetImages,
    ) -> anyhow::Result<Option<Drawn>> {
        let started = Instant::now();
        let target = self.acquired.as_ref().context("no picture was acquired")?;
        self.painter.widgets.load(images);
        let (encoder, effort) = match self.painter.encode(target, request) {
            Ok(encoded) => encoded,
            Err(need) => return self.compile(need).map(|()| None),
        };
        let encoding = started.elapsed();
        self.show(encoder)?;
        Ok(Some(Drawn {
            effort,
            encoding,
            reading: self.painter.reading(),
            previous: self.outlet.previous(),
        }))
    }

    /// Draws a request that has just been presented once more, off the screen.
    pub fn capture(&mut self, size: UVec2, request: PaintRequest) -> anyhow::Result<Picture> {
        let target = canvas(&self.gpu, size, self.outlet.format());
        let (encoder, _) = self.painter.encode(&target, request).ok().context("the shaders are not ready")?;
        self.gpu.queue.submit([encoder.finish()]);
        Picture::read(&self.gpu, target.texture())
    }

    /// Waits until the last frame has been drawn and shown.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.outlet.finish()?;
        if self.is_compiling() { Ok(()) } else { self.gpu.finish() }
    }

    fn compile(&mut self, need: Need) -> anyhow::Result<()> {
        self.outlet.finish()?;
        let format = self.outlet.format();
        let wake = Arc::clone(&self.wake);
        self.compilation = Some(Compilation::of(need, &self.gpu, format, wake)?);
        // A browser takes its picture back at the end of the frame.
        self.acquired.take_if(|_| cfg!(web));
        Ok(())
    }

    fn target(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<Option<TextureView>> {
        if size.min_element() == 0 {
            return Ok(None);
        }
        if self.acquired.is_none() {
            let largest = UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d);
            self.acquired = self.outlet.acquire(size.min(largest), vsync)?;
            self.gpu.check()?;
        }
        Ok(self.acquired.clone())
    }

    fn show(&mut self, encoder: wgpu::CommandEncoder) -> anyhow::Result<()> {
        self.acquired = None;
        self.outlet.show(encoder)?;
        self.gpu.check()
    }

    fn show_progress(&mut self, size: UVec2, vsync: bool, share: f32) -> anyhow::Result<()> {
        let Some(target) = self.target(size, vsync)? else { return Ok(()) };
        log::info!("compiling the shaders: {:.0}%", 100.0 * share);
        let page =
            self.progress_page.get_or_insert_with(|| ProgressPage::new(&self.gpu, self.outlet.format()));
        let encoder = page.encode(&target, share);
        self.show(encoder)?;
        self.outlet.finish()
    }
}
