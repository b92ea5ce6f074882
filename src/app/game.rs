//! The running game: window events in, frames out.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::clock::{Clock, Lapse};
use super::controls::InputDevices;
use super::display::{Adapter, Display};
use super::game_window::GameWindow;
use super::graphics::{Acquired, Drawn};
use super::pacing::{FrameEnd, FramePacer, PacingStep};
use super::painter::PaintRequest;
use super::scaling::{ScaleConditions, Scaling, Times};
use super::screenshot;
use crate::platform::clock::Instant;
use crate::render::Quality;
use crate::render::gpu::Gpu;
use crate::render::widgets::Widgets;
use crate::screens::{FrameOutput, Screens};
use crate::store::settings;

pub struct Game {
    pub screens: Screens,
    display: Display,
    window: GameWindow,
    pub controls: InputDevices,
    pacer: FramePacer,
    clock: Clock,
    scaling: Scaling,
    /// The one that the rest has been set up for.
    adapter: Option<Adapter>,
    was_moving: bool,
    has_drawn: bool,
}

impl Game {
    pub fn open(event_loop: &ActiveEventLoop, screens: Screens) -> anyhow::Result<Self> {
        let session = &screens.session;
        let window = GameWindow::open(event_loop, &session.settings)?;
        let destination = window.destination(event_loop, &session.wake);
        let quality = chosen_quality(session.settings.quality);
        let display = Display::new(destination, quality, Arc::clone(&session.wake))?;
        let mut game = Self {
            controls: InputDevices::new(&window, &screens),
            pacer: FramePacer::new(Instant::now()),
            clock: Clock::start()?,
            scaling: Scaling::new(display.adapter.is_software),
            adapter: None,
            was_moving: false,
            has_drawn: false,
            screens,
            display,
            window,
        };
        game.follow_display();
        Ok(game)
    }

    pub fn has_quit(&self) -> bool {
        self.screens.has_quit()
    }

    #[cfg(web)]
    pub fn has_drawn(&self) -> bool {
        self.has_drawn
    }

    pub fn close(mut self) {
        self.screens.session.save_settings();
    }

    /// Something has happened that may change the picture.
    pub fn wake(&mut self) {
        self.pacer.wake();
    }

    /// Call before the event loop waits.
    pub fn schedule(&mut self) -> anyhow::Result<ControlFlow> {
        Ok(match self.pacer.step(Instant::now()) {
            PacingStep::Sleep => ControlFlow::Wait,
            PacingStep::SleepUntil(due) => ControlFlow::WaitUntil(due),
            PacingStep::Redraw(deadline) => {
                self.window.handle.request_redraw();
                ControlFlow::WaitUntil(deadline)
            }
            PacingStep::RunUndrawn => {
                self.take_turn(UVec2::ZERO)?;
                ControlFlow::Poll
            }
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) -> anyhow::Result<()> {
        match event {
            WindowEvent::RedrawRequested => {
                self.pacer.redraw_came();
                return self
                    .take_turn((self.window.visible_size().as_vec2() * self.picture_share()).as_uvec2());
            }
            WindowEvent::CloseRequested => self.screens.ask_to_quit(),
            WindowEvent::DroppedFile(path) => self.screens.open_dropped(path),
            WindowEvent::Occluded(is_hidden) => self.window.is_hidden = *is_hidden,
            _ => {}
        }
        self.controls.handle(event, &self.window.handle, &self.screens);
        self.wake();
        // While a window is dragged, Windows runs a loop of its own, which never calls `schedule`.
        if matches!(event, WindowEvent::Moved(_))
            && matches!(self.pacer.step(Instant::now()), PacingStep::Redraw(_))
        {
            self.window.handle.request_redraw();
        }
        Ok(())
    }

    /// A frame takes two turns. The first waits for a picture to draw on, and the second runs the game,
    /// so that the keys that came during the wait are not left for the frame after.
    /// A browser does the waiting before it asks for the frame.
    fn take_turn(&mut self, size: UVec2) -> anyhow::Result<()> {
        self.clock.end_waiting();
        let is_second_turn = self.display.has_acquired() || !Gpu::CAN_BE_WAITED_FOR;
        let acquired = self.display.acquire(size, self.screens.session.settings.vsync)?;
        self.follow_display();
        match acquired {
            Acquired::Picture(picture) if is_second_turn => {
                self.frame(Some(picture));
                let was_resized_since =
                    picture != size.min(UVec2::splat(self.display.adapter.largest_texture));
                if was_resized_since {
                    self.wake();
                }
            }
            Acquired::Picture(_) => self.window.handle.request_redraw(),
            Acquired::Nothing => self.frame(None),
            Acquired::Compiling => self.end_frame(Instant::now(), FrameEnd::Waiting),
        }
        self.clock.begin_waiting();
        Ok(())
    }

    /// A browser stretches a picture over its page, which may be larger than any that the adapter can draw.
    fn picture_share(&self) -> f32 {
        let longest_side = || self.window.surroundings().size.max_elem();
        if cfg!(web) { (self.display.adapter.largest_texture as f32 / longest_side()).min(1.0) } else { 1.0 }
    }

    /// Takes in a device's failure and a change of adapter.
    fn follow_display(&mut self) {
        let session = &mut self.screens.session;
        if self.display.take_failure() && self.has_drawn {
            self.controls.interrupt();
            session.notices.warn("The graphics driver failed, and the picture was started anew.");
        }
        let adapter = &self.display.adapter;
        if self.adapter.as_ref() == Some(adapter) {
            return;
        }
        if adapter.is_software && session.settings.window_size.is_none() && !self.has_drawn {
            self.window.shrink_for_software();
        }
        session.meters.adapter = adapter.name.clone();
        self.controls.set_largest_texture(adapter.largest_texture);
        self.scaling = Scaling::new(adapter.is_software);
        self.adapter = Some(adapter.clone());
    }

    /// `picture` is the size of the one that has been acquired, if any has.
    fn frame(&mut self, picture: Option<UVec2>) {
        let started = Instant::now();
        let (lapse, since_last) = self.clock.begin_frame();
        let mut shown = self.run_screens(lapse);
        let widgets = Widgets::new(&self.screens.context, &mut shown.widgets, &mut self.display.images);
        let widgets = widgets.shrunk(self.picture_share());
        self.apply_settings();
        let thinking = started.elapsed();

        let drawn = picture.and_then(|size| self.draw(size, &shown, &widgets));
        if let Some(drawn) = drawn.filter(|_| self.was_moving) {
            let times = Times { since_last, cpu: thinking + drawn.encoding, whole: started.elapsed() };
            self.scaling.add_frame(drawn, times);
            self.screens.session.meters.add_frame(since_last, times.cpu);
        }
        let asked = shown.widgets.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        let ending = match drawn {
            None if self.window.is_hidden || self.display.is_compiling() => FrameEnd::Waiting,
            None => FrameEnd::Missed,
            Some(_) if shown.is_still => FrameEnd::Still(asked.unwrap_or(Duration::MAX)),
            Some(_) => FrameEnd::Moving,
        };
        self.end_frame(started, ending);
    }

    fn run_screens(&mut self, lapse: Lapse) -> FrameOutput {
        let window = &self.window.handle;
        let surroundings = self.window.surroundings();
        let canvas = self.screens.choose_canvas(surroundings.suited_canvas());
        let pixels_per_point = surroundings.pixels_per_point(canvas);
        let zoom = pixels_per_point / surroundings.scale_factor;
        self.screens.context.options_mut(|options| options.zoom_factor = zoom);
        let (mut for_widgets, mut input) = self.controls.take_input(window, &self.screens.session.settings);
        surroundings.describe(&mut for_widgets, pixels_per_point);
        match lapse {
            Lapse::Passed(time) => input.seconds = time.as_secs_f64(),
            Lapse::Stalled => input.was_interrupted = true,
        }
        let mut shown = self.clock.think(|| self.screens.frame(for_widgets, input));
        self.controls.take_output(window, std::mem::take(&mut shown.widgets.platform_output));
        shown
    }

    fn apply_settings(&mut self) {
        let settings = &mut self.screens.session.settings;
        self.window.keep_in_step_with(settings);
        // A browser paces its frames itself.
        self.pacer.vsync = settings.vsync && Gpu::CAN_BE_WAITED_FOR;
        self.pacer.refresh = self.window.refresh();
        self.display.chosen_quality = chosen_quality(settings.quality);
    }

    fn draw(&mut self, size: UVec2, shown: &FrameOutput, widgets: &Widgets) -> Option<Drawn> {
        let session = &mut self.screens.session;
        let quality = self.display.quality();
        let conditions = ScaleConditions { size, quality, refresh: self.pacer.refresh };
        let step = self.scaling.step_for(&shown.views, conditions, session.settings.resolution_scale);
        let request = PaintRequest {
            views: &shown.views,
            widgets,
            quality,
            scale: step.scale,
            allows_effects: step.has_effects,
            most_work: self.scaling.workload.most_work(),
            is_timed: session.overlays.performance || !self.display.adapter.is_software,
        };
        let started = Instant::now();
        let drawn = self.display.present(request)?;
        session.meters.size = size;
        session.meters.scale = drawn.effort.scale;
        session.meters.gpu = drawn.reading.map(|reading| reading.milliseconds);

        let workload = &mut self.scaling.workload;
        let was_limited = drawn.effort.scale < request.scale;
        if Gpu::CAN_BE_WAITED_FOR && (was_limited || workload.is_heavy(drawn.effort)) {
            self.display.finish();
            workload.learn(drawn.effort, started.elapsed());
        }
        // Even a still picture is drawn again if it can be finer.
        if was_limited && workload.most_work() > 1.5 * request.most_work {
            (session.wake)();
        }
        if !self.has_drawn {
            self.has_drawn = true;
            self.display.finish();
            log::info!("the first frame is shown");
        }
        if shown.takes_screenshot {
            self.take_screenshot(size, request);
        }
        Some(drawn)
    }

    fn end_frame(&mut self, started: Instant, ending: FrameEnd) {
        self.was_moving = ending == FrameEnd::Moving;
        if !self.was_moving {
            self.display.finish();
        }
        if matches!(ending, FrameEnd::Still(_) | FrameEnd::Waiting) {
            self.clock.rest();
        }
        self.pacer.end_frame(started, ending);
        if self.pacer.is_unseen() {
            self.controls.interrupt();
        }
    }

    fn take_screenshot(&mut self, size: UVec2, request: PaintRequest) {
        let session = &mut self.screens.session;
        match screenshot::take(&mut self.display, size, request, &session.folders.screenshots) {
            Ok(place) => session.notices.tell(format!("Saved {place}")),
            Err(error) => session.notices.warn(format!("The screenshot was not saved: {error:#}")),
        }
        self.screens.context.request_repaint();
    }
}

fn chosen_quality(setting: settings::Quality) -> Option<Quality> {
    match setting {
        settings::Quality::Auto => None,
        settings::Quality::Low => Some(Quality::Low),
        settings::Quality::Medium => Some(Quality::Medium),
        settings::Quality::High => Some(Quality::High),
    }
}
