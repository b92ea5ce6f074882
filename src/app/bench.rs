//! `bench --window`: presents the frames as fast as they come,
//! through the same display as the game's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};

use super::display::Display;
use super::graphics::Acquired;
use super::painter::PaintRequest;
use super::progress_page::input_for;
use super::windowing;
use crate::render::Quality;
use crate::render::widgets::Widgets;
use crate::screens::ViewScene;
use crate::ui::theme;
use crate::view::bench_frames::BenchFrames;

/// These come first and are not counted: they load the level and paint the sky.
pub const WARM_UP_FRAMES: usize = 3;
/// Short, since the machine's speed wanders. Each turn has a warm-up of its own.
const FRAMES_IN_A_TURN: usize = 10;
/// A window that takes no frame this many times running is hidden or gone.
const MAX_MISSES: u32 = 1000;
/// Between tries, while there is nothing to draw on or with.
const PAUSE: Duration = Duration::from_millis(5);

pub struct Timings {
    pub adapter: String,
    pub size: UVec2,
    /// Of each series of frames.
    pub milliseconds: Vec<Vec<f64>>,
}

/// Several series, all of one length, take turns.
pub fn in_window(series: &[&BenchFrames], size: UVec2, quality: Option<Quality>) -> anyhow::Result<Timings> {
    let event_loop = windowing::event_loop(true)?;
    event_loop.set_control_flow(ControlFlow::Poll);
    let context = theme::context();
    let mut bench = Bench {
        series,
        timed: vec![Vec::new(); series.len()],
        turn: 0,
        size,
        quality,
        context,
        display: None,
        ends: Vec::new(),
        misses: 0,
        outcome: None,
    };
    event_loop.run_app(&mut bench)?;
    bench.outcome.context("the window was closed before the last frame")?
}

struct Bench<'a> {
    series: &'a [&'a BenchFrames],
    /// The milliseconds of each series so far.
    timed: Vec<Vec<f64>>,
    /// The series that is being shown.
    turn: usize,
    size: UVec2,
    quality: Option<Quality>,
    context: egui::Context,
    display: Option<(Display, Arc<Window>)>,
    /// When each frame of this turn was presented.
    ends: Vec<Instant>,
    misses: u32,
    outcome: Option<anyhow::Result<Timings>>,
}

impl Bench<'_> {
    /// Returns the timings after the last frame.
    fn frame(&mut self, event_loop: &ActiveEventLoop) -> anyhow::Result<Option<Timings>> {
        let (display, window) = match &mut self.display {
            Some(opened) => opened,
            None => {
                let window =
                    windowing::window(event_loop, PhysicalSize::new(self.size.x, self.size.y).into())?;
                let destination = windowing::destination(event_loop, &window);
                self.display.insert((Display::new(destination, self.quality, Arc::new(|| ()))?, window))
            }
        };
        let acquired = display.acquire(windowing::size_of(window), false)?;
        if display.take_failure() {
            self.ends.clear();
        }
        let Acquired::Picture(size) = acquired else {
            if acquired == Acquired::Nothing {
                self.misses += 1;
            }
            ensure!(self.misses < MAX_MISSES, "the window takes no frames: keep it in view");
            std::thread::sleep(PAUSE);
            return Ok(None);
        };
        self.misses = 0;

        let course_frames = self.series[self.turn];
        let done = self.timed[self.turn].len();
        let left = course_frames.frames() - done;
        let length = if self.series.len() > 1 { left.min(FRAMES_IN_A_TURN) } else { left };
        let frame = done + self.ends.len().saturating_sub(WARM_UP_FRAMES);
        let mut output =
            self.context.run_ui(input_for(&self.context, size), |ui| course_frames.show_hud(ui, frame));
        let order = PaintRequest {
            views: &Vec::from_iter(course_frames.scenes(frame).into_iter().map(ViewScene::Course)),
            widgets: &Widgets::new(&self.context, &mut output, &mut display.images),
            quality: display.quality(),
            scale: display.quality().best_scale(),
            most_work: f64::INFINITY,
            allows_effects: true,
            is_timed: false,
        };
        let Some(drawn) = display.present(order) else { return Ok(None) };
        self.ends.push(drawn.previous.map_or_else(Instant::now, |frame| frame.at));
        if self.ends.len() == WARM_UP_FRAMES + length {
            let intervals = self.ends[WARM_UP_FRAMES - 1..].windows(2).map(|pair| pair[1] - pair[0]);
            self.timed[self.turn].extend(intervals.map(|interval| interval.as_secs_f64() * 1e3));
            self.turn = (self.turn + 1) % self.series.len();
            self.ends.clear();
        }
        let is_over = self.timed[self.turn].len() == course_frames.frames();
        Ok(is_over.then(|| {
            let milliseconds = std::mem::take(&mut self.timed);
            Timings { adapter: display.adapter.name.clone(), size, milliseconds }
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
