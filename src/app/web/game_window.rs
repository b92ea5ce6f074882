//! The page as the game's window.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use egui::epaint::MarginF32;
use glam::{UVec2, Vec2};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowAttributesExtWebSys;
use winit::window::Window;

use super::display::FrameDestination;
use super::pacing::USUAL_REFRESH;
use super::surroundings::Surroundings;
use super::web::canvas::PageCanvas;
use super::web::page;
use crate::session::Wake;
use crate::store::settings::Settings;

pub struct GameWindow {
    pub handle: Arc<Window>,
    pub is_hidden: bool,
    is_fullscreen: bool,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, _settings: &Settings) -> anyhow::Result<Self> {
        // The page decides which keys stay the browser's.
        let attributes =
            Window::default_attributes().with_canvas(Some(page::input_canvas())).with_prevent_default(false);
        let window =
            event_loop.create_window(attributes.with_title("Crazy Marbles")).ok().context("no canvas")?;
        Ok(Self { handle: Arc::new(window), is_hidden: false, is_fullscreen: false })
    }

    pub fn destination(&self, _event_loop: &ActiveEventLoop, wake: &Wake) -> Box<dyn FrameDestination> {
        Box::new(PageCanvas::new(wake))
    }

    /// A page has no say in its size.
    pub fn shrink_for_software(&self) {}

    /// Not by winit's size, which is wrong wherever a browser imitates a phone.
    pub fn surroundings(&self) -> Surroundings {
        let scale_factor = self.handle.scale_factor() as f32;
        let measures: [f32; 6] = page::measures().try_into().unwrap_or_default();
        let [width, height, left, right, top, bottom] =
            measures.map(|length| (length * scale_factor).round());
        Surroundings {
            size: egui::vec2(width, height),
            covered: MarginF32 { left, right, top, bottom },
            scale_factor,
            is_touch_screen: page::is_touch_screen(),
        }
    }

    /// Zero while it is hidden.
    pub fn visible_size(&self) -> UVec2 {
        let size = self.surroundings().size;
        if self.is_hidden { UVec2::ZERO } else { Vec2::new(size.x, size.y).as_uvec2() }
    }

    pub fn refresh(&mut self) -> Duration {
        page::refresh_rate().map_or(USUAL_REFRESH, |rate| Duration::from_secs(1) / rate)
    }

    pub fn keep_in_step_with(&mut self, settings: &mut Settings) {
        if settings.fullscreen != self.is_fullscreen {
            self.is_fullscreen = settings.fullscreen;
            page::fill_screen(settings.fullscreen);
        }
    }
}
