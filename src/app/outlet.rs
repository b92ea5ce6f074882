//! The way that frames get from a device to the screen.

use std::time::Duration;

use glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::platform::clock::Instant;

#[derive(Clone, Copy)]
pub struct ShownFrame {
    pub at: Instant,
    /// The time that it took to draw and show.
    pub cost: Duration,
}

pub trait Outlet {
    fn format(&self) -> TextureFormat;

    /// What the next frame is drawn on, if there is anything just now. It may wait for the monitor.
    /// A picture that it gives must be shown before another is asked for.
    fn acquire(&mut self, size: UVec2, vsync: bool) -> anyhow::Result<Option<TextureView>>;

    /// Submits the commands that draw on the acquired picture, and shows it.
    fn show(&mut self, encoder: CommandEncoder) -> anyhow::Result<()>;

    /// The frame before the last, where `show` does not itself wait until a frame is shown.
    fn previous(&self) -> Option<ShownFrame> {
        None
    }

    /// Waits for the frame that is on its way, if there is one.
    fn finish(&mut self) -> anyhow::Result<()> {
        Ok(())
    }
}
