//! `bench --window`: presents a tour's frames as fast as they come,
//! through the same display as the game's.

use std::time::Instant;

use anyhow::{Context, ensure};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::display::Display;
use super::windowing;
use crate::render::Quality;
use crate::screens::Scenery;
use crate::screens::race::tour::Tour;
use crate::screens::ui::theme;
use crate::store::settings::WindowSize;

/// These come first and are not counted: they compile the pipelines and paint the sky.
pub const WARM_UP_FRAMES: usize = 3;
/// A window that takes no frame this many times running is hidden or gone.
const MAX_MISSES: u32 = 1000;

pub struct Timings {
    pub adapter: String,
    pub size: UVec2,
    pub milliseconds: Vec<f64>,
}

pub fn in_window(tour: &Tour, size: UVec2, quality: Option<Quality>) -> anyhow::Result<Timings> {
    let event_loop = windowing::event_loop(true)?;
    event_loop.set_control_flow(ControlFlow::Poll);
    let context = theme::context();
    let mut bench =
        Bench { tour, size, quality, context, display: None, ends: Vec::new(), misses: 0, outcome: None };
    event_loop.run_app(&mut bench)?;
    bench.outcome.context("the window was closed before the last frame")?
}

struct Bench<'a> {
    tour: &'a Tour,
    size: UVec2,
    quality: Option<Quality>,
    context: egui::Context,
    display: Option<Display>,
    /// When each frame was presented.
    ends: Vec<Instant>,
    misses: u32,
    outcome: Option<anyhow::Result<Timings>>,
}

impl Bench<'_> {
    /// Returns the timings after the last frame.
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Option<Timings>> {
        let display = match &mut self.display {
            Some(display) => display,
            None => {
                let window = windowing::window(
                    event_loop,
                    Some(WindowSize { width: self.size.x, height: self.size.y }),
                )?;
                self.display.insert(Display::new(event_loop, window, self.quality)?)
            }
        };
        display.set_vsync(false);
        let (size, frame) = (display.size(), self.ends.len().saturating_sub(WARM_UP_FRAMES));
        let pixels = egui::vec2(size.x as f32, size.y as f32);
        let zoom = theme::pixels_per_point(pixels);
        self.context.options_mut(|options| options.zoom_factor = zoom);
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, pixels / zoom));
        let input = egui::RawInput { screen_rect, ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.tour.show_hud(ui, frame));
        let widgets = display.painter.widgets.prepare(&self.context, &mut output);
        let scene = Scenery::Course(self.tour.scene(frame));
        if display.present(&scene, &widgets, display.painter.quality().best_scale())?.is_none() {
            self.misses += 1;
            ensure!(self.misses < MAX_MISSES, "the window takes no frames: keep it in view");
            return Ok(None);
        }
        self.misses = 0;
        self.ends.push(display.previous_frame().map_or_else(Instant::now, |frame| frame.at));
        Ok((self.ends.len() == WARM_UP_FRAMES + self.tour.frames()).then(|| {
            let intervals = self.ends[WARM_UP_FRAMES - 1..].windows(2).map(|pair| pair[1] - pair[0]);
            let milliseconds = intervals.map(|interval| interval.as_secs_f64() * 1e3).collect();
            Timings { adapter: display.gpu.name(), size, milliseconds }
        }))
    }
}

impl ApplicationHandler for Bench<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_none() {
            self.outcome = self.frame(event_loop).transpose();
        }
        if self.outcome.is_some() {
            event_loop.exit();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.display = None;
    }
}
