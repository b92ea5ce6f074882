//! The game's window, kept in step with the settings, and what is known of its monitor.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::display::FrameDestination;
use super::pacing::USUAL_REFRESH;
use super::surroundings::Surroundings;
use super::windowing;
use crate::platform::clock::Instant;
use crate::session::Wake;
use crate::store::settings::{Settings, WindowSize};

/// No event says that a monitor's rate has changed, or on Wayland that the window is on another.
const REFRESH_MEMORY: Duration = Duration::from_secs(1);

pub struct GameWindow {
    pub handle: Arc<Window>,
    pub is_hidden: bool,
    is_fullscreen: bool,
    /// At the last frame.
    size: Option<UVec2>,
    /// With when it was asked for.
    refresh: Option<(Duration, Instant)>,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, settings: &Settings) -> anyhow::Result<Self> {
        let handle = windowing::window(event_loop, windowing::first_size(event_loop, settings.window_size))?;
        Ok(Self { handle, is_hidden: false, is_fullscreen: false, size: None, refresh: None })
    }

    pub fn destination(&self, event_loop: &ActiveEventLoop, _wake: &Wake) -> Box<dyn FrameDestination> {
        windowing::destination(event_loop, &self.handle)
    }

    pub fn shrink_for_software(&self) {
        windowing::shrink_for_software(&self.handle);
    }

    pub fn surroundings(&self) -> Surroundings {
        let size = windowing::size_of(&self.handle).as_vec2();
        Surroundings {
            size: egui::vec2(size.x, size.y),
            covered: Default::default(),
            scale_factor: self.handle.scale_factor() as f32,
            is_touch_screen: false,
        }
    }

    /// Zero while it is hidden.
    pub fn visible_size(&self) -> UVec2 {
        if self.is_hidden { UVec2::ZERO } else { windowing::size_of(&self.handle) }
    }

    pub fn refresh(&mut self) -> Duration {
        let known = self.refresh.map(|(refresh, _)| refresh);
        if self.refresh.is_none_or(|(_, asked)| asked.elapsed() > REFRESH_MEMORY) {
            let refresh = windowing::refresh_interval(&self.handle).or(known);
            if let Some(refresh) = refresh.filter(|_| refresh != known) {
                log::info!("the monitor refreshes at {:.0} Hz", 1.0 / refresh.as_secs_f64());
            }
            self.refresh = refresh.map(|refresh| (refresh, Instant::now()));
        }
        self.refresh.map_or(USUAL_REFRESH, |(refresh, _)| refresh)
    }

    /// The size goes to the settings when the player has changed it, and the full screen comes from them.
    pub fn keep_in_step_with(&mut self, settings: &mut Settings) {
        let window = &self.handle;
        let size = windowing::size_of(&self.handle);
        let was_resized = self.size.replace(size).is_some_and(|before| before != size);
        let fills_screen = || self.is_fullscreen || window.fullscreen().is_some() || window.is_maximized();
        if was_resized && !fills_screen() && size.min_element() >= 200 {
            settings.window_size = Some(WindowSize { width: size.x, height: size.y });
        }
        if settings.fullscreen != self.is_fullscreen {
            self.is_fullscreen = settings.fullscreen;
            window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
    }
}
