//! Keeps frames going to a window whatever the drivers do: a lost device is made anew,
//! and an adapter that fails gives way to the next. Only the failure of the last one is an error.

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use glam::UVec2;
use wgpu::InstanceDescriptor;

use super::graphics::{Acquired, Drawn, Graphics};
use super::outlet::Outlet;
use super::painter::PaintRequest;
use crate::platform::clock::Instant;
use crate::render::Quality;
use crate::render::adapters::{self, Failures, Fault};
use crate::render::gpu::Gpu;
use crate::render::offscreen::Picture;
use crate::render::widget_images::WidgetImages;
use crate::session::Wake;

/// A driver that is being reset offers no adapter for a moment, and software would be taken in its place.
const RESET_TIME: Duration = Duration::from_secs(2);

/// Where frames are to go.
pub trait FrameDestination {
    #[cfg(not(web))]
    fn instance(&self) -> InstanceDescriptor;

    /// The best that has not been ruled out. `None` until it has come, when there will be a wake.
    #[cfg(web)]
    fn device(&self, failures: &mut Failures) -> anyhow::Result<Option<Gpu>>;

    fn outlet(&self, gpu: &Gpu) -> anyhow::Result<Box<dyn Outlet>>;

    /// Why no adapter might be able to draw on it.
    fn obstacle(&self) -> Option<String> {
        None
    }
}

/// What is known of the adapter in use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adapter {
    pub name: String,
    pub is_software: bool,
    pub largest_texture: u32,
    usual_quality: Quality,
}

impl Adapter {
    /// For the time before there is one.
    fn unknown() -> Self {
        Self { name: String::new(), is_software: false, largest_texture: 2048, usual_quality: Quality::Low }
    }

    fn of(gpu: &Gpu) -> Self {
        Self {
            name: gpu.name(),
            is_software: gpu.is_software(),
            largest_texture: gpu.device.limits().max_texture_dimension_2d,
            usual_quality: Quality::for_adapter(gpu),
        }
    }
}

pub struct Display {
    /// `None` from a failure until the next device is made.
    graphics: Option<Graphics>,
    destination: Box<dyn FrameDestination>,
    wake: Wake,
    failures: Failures,
    /// No device is made before this.
    retry_at: Instant,
    has_failed: bool,
    pub adapter: Adapter,
    pub images: WidgetImages,
    /// `None` takes the one that suits the adapter.
    pub chosen_quality: Option<Quality>,
}

impl Display {
    /// `wake` is called from another thread when [`Self::acquire`] has something to do.
    pub fn new(
        destination: Box<dyn FrameDestination>,
        chosen_quality: Option<Quality>,
        wake: Wake,
    ) -> anyhow::Result<Self> {
        let mut failures = Failures::default();
        let graphics = open(&*destination, &mut failures, chosen_quality, &wake)?;
        Ok(Self {
            adapter: graphics.as_ref().map_or_else(Adapter::unknown, |graphics| Adapter::of(&graphics.gpu)),
            graphics,
            destination,
            wake,
            failures,
            retry_at: Instant::now(),
            has_failed: false,
            images: WidgetImages::default(),
            chosen_quality,
        })
    }

    pub fn quality(&self) -> Quality {
        self.chosen_quality.unwrap_or(self.adapter.usual_quality)
    }

    pub fn has_acquired(&self) -> bool {
        self.graphics.as_ref().is_some_and(Graphics::has_acquired)
    }

    pub fn is_compiling(&self) -> bool {
        self.graphics.as_ref().is_some_and(Graphics::is_compiling)
    }

    /// Whether a device has failed since the last call.
    pub fn take_failure(&mut self) -> bool {
        std::mem::take(&mut self.has_failed)
    }

    /// It may wait for the monitor. `size` is zero for a window that cannot be seen.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<Acquired> {
        loop {
            if let Some(acquired) = self.with_graphics(|graphics, _| graphics.acquire(size, vsync)) {
                return Ok(acquired);
            }
            if Instant::now() < self.retry_at {
                return Ok(Acquired::Nothing);
            }
            let opened = open(&*self.destination, &mut self.failures, self.chosen_quality, &self.wake)?;
            let Some(graphics) = opened else { return Ok(Acquired::Compiling) };
            self.adapter = Adapter::of(&graphics.gpu);
            self.graphics = Some(graphics);
            self.images.send_again();
        }
    }

    /// Draws on the acquired picture and shows it, unless the device fails or shaders must be compiled first.
    pub fn present(&mut self, request: PaintRequest) -> Option<Drawn> {
        self.with_graphics(|graphics, images| graphics.present(request, images)).flatten()
    }

    /// Waits for the last frame. Call before the event loop sleeps: a thread that is still showing a frame
    /// may read the loop's events from the connection that they share, and nothing would wake it for them.
    pub fn finish(&mut self) {
        self.with_graphics(|graphics, _| graphics.finish());
    }

    /// Of a request that has just been presented.
    pub fn capture(&mut self, size: UVec2, request: PaintRequest) -> anyhow::Result<Picture> {
        self.graphics.as_mut().context("there is no graphics device")?.capture(size, request)
    }

    /// A device on which the action fails is given up.
    fn with_graphics<T>(
        &mut self,
        action: impl FnOnce(&mut Graphics, &mut WidgetImages) -> anyhow::Result<T>,
    ) -> Option<T> {
        let graphics = self.graphics.as_mut()?;
        let error = match action(graphics, &mut self.images) {
            Ok(outcome) => return Some(outcome),
            Err(error) => error,
        };
        let gpu = graphics.gpu.clone();
        // The window takes no second surface while this one lives.
        self.graphics = None;
        // The news of a loss may come after the errors that it causes.
        gpu.poll(wgpu::PollType::Poll).ok();
        let mut fault = Fault::Unfit;
        if gpu.is_lost() {
            fault = Fault::Lost(Instant::now());
            self.retry_at = Instant::now() + RESET_TIME;
        }
        self.failures.note(gpu.name(), fault, &error);
        self.has_failed = true;
        (self.wake)();
        None
    }
}

/// `None` while a device is on its way.
fn open(
    destination: &dyn FrameDestination,
    failures: &mut Failures,
    quality: Option<Quality>,
    wake: &Wake,
) -> anyhow::Result<Option<Graphics>> {
    let attempt = |gpu: Gpu| {
        let outlet = destination.outlet(&gpu)?;
        let quality = quality.unwrap_or(Quality::for_adapter(&gpu));
        Graphics::new(gpu, outlet, quality, Arc::clone(wake))
    };
    #[cfg(not(web))]
    let found = adapters::first_that_works(|| destination.instance(), failures, attempt).map(Some);
    #[cfg(web)]
    let found = loop {
        let Some(gpu) = destination.device(failures)? else { break Ok(None) };
        match attempt(gpu.clone()) {
            Ok(graphics) => break Ok(Some(graphics)),
            Err(error) => failures.note(gpu.name(), Fault::Unfit, &error),
        }
    };
    found.map_err(|error| destination.obstacle().map_or(error, anyhow::Error::msg))
}
