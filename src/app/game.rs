//! The running game: window events in, frames out,
//! and the decision of when the next frame is due.

use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::event::{ElementState, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

use super::clipboard::Clipboard;
use super::display::Display;
use super::gamepad::Gamepads;
use super::resolution::Resolution;
use super::{screenshot, windowing};
use crate::render::widgets::Widgets;
use crate::render::{Quality, Terrain};
use crate::screens::input::{Input, Keyboard, Listener};
use crate::screens::ui::theme;
use crate::screens::{Scenery, Screens};
use crate::store::names;
use crate::store::settings::{self, ResolutionScale, WindowSize};

/// How soon to try again when there was no surface to draw on.
const RETRY: Duration = Duration::from_millis(250);
const FORGIVEN_MISSES: u32 = 4;
/// egui makes its sheet of letters as wide as it may, however few they are.
const WIDEST_TEXTURE: u32 = 4096;

pub struct Game {
    screens: Screens,
    display: Display,
    widget_input: egui_winit::State,
    clipboard: Clipboard,
    keyboard: Keyboard,
    gamepads: Gamepads,
    /// Gathered for the next frame.
    input: Input,
    resolution: Resolution,
    /// What `resolution` was made for, and the terrain that it has been told of.
    drawn: Option<(UVec2, Quality)>,
    terrain: Weak<Terrain>,
    is_fullscreen: bool,
    is_hidden: bool,
    last_frame: Instant,
    /// `None` while nothing moves.
    next_frame: Option<Instant>,
    was_still: bool,
    has_drawn: bool,
    /// Frames in a row that had no surface.
    misses: u32,
    /// Ctrl, Alt or the system key is down, so letters are shortcuts and not the game's.
    is_chording: bool,
    refresh: Duration,
}

impl Game {
    pub fn open(event_loop: &ActiveEventLoop, mut screens: Screens) -> anyhow::Result<Self> {
        let settings = &screens.services.settings;
        let window = windowing::window(event_loop, settings.window_size)?;
        let display = Display::new(event_loop, Arc::clone(&window), chosen_quality(settings.quality))?;
        if display.gpu.is_software() && settings.window_size.is_none() {
            windowing::shrink_for_software(&window);
        }
        screens.services.meters.adapter = display.gpu.name();
        let largest = Some(display.gpu.device.limits().max_texture_dimension_2d.min(WIDEST_TEXTURE) as usize);
        let context = screens.context.clone();
        Ok(Self {
            widget_input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                None,
                None,
                largest,
            ),
            clipboard: Clipboard::default(),
            keyboard: Keyboard::default(),
            gamepads: Gamepads::start(Arc::clone(&screens.services.wake)),
            input: Input { has_focus: true, ..Input::default() },
            resolution: Resolution::default(),
            drawn: None,
            terrain: Weak::new(),
            is_fullscreen: false,
            is_hidden: false,
            last_frame: Instant::now(),
            next_frame: Some(Instant::now()),
            was_still: true,
            has_drawn: false,
            misses: 0,
            is_chording: false,
            refresh: refresh_interval(&window),
            screens,
            display,
        })
    }

    pub fn has_quit(&self) -> bool {
        self.screens.has_quit()
    }

    pub fn close(mut self) {
        self.screens.services.save_settings();
    }

    /// Something has happened that may change the picture.
    pub fn wake(&mut self) {
        let soonest = self.last_frame + self.frame_gap();
        self.next_frame = Some(self.next_frame.map_or(soonest, |due| due.min(soonest)));
    }

    pub fn schedule(&mut self) -> ControlFlow {
        match self.next_frame {
            Some(due) if due > Instant::now() => return ControlFlow::WaitUntil(due),
            Some(_) => self.display.window.request_redraw(),
            None => {}
        }
        ControlFlow::Wait
    }

    pub fn handle(&mut self, event: &WindowEvent) -> anyhow::Result<()> {
        let mut is_for_widgets = true;
        match event {
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested => self.screens.ask_to_quit(),
            WindowEvent::DroppedFile(path) => self.screens.open_dropped(path),
            WindowEvent::Focused(has_focus) => {
                self.input.has_focus = *has_focus;
                self.input.was_interrupted |= !has_focus;
                self.keyboard.release_all();
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = *is_hidden;
                self.input.was_interrupted |= is_hidden;
            }
            WindowEvent::ModifiersChanged(held) => {
                let (held, keys) = (held.state(), &self.screens.services.settings.race_keys);
                let is_free = |name: &str| {
                    ["Left", "Right"].iter().all(|side| keys.action(&format!("{name}{side}")).is_none())
                };
                let modifiers =
                    [(held.control_key(), "Control"), (held.alt_key(), "Alt"), (held.super_key(), "Super")];
                self.is_chording = modifiers.iter().any(|&(is_down, name)| is_down && is_free(name));
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) => {
                self.refresh = refresh_interval(&self.display.window)
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                if let PhysicalKey::Code(code) = event.physical_key {
                    let key = format!("{code:?}");
                    let listener = if self.screens.context.text_edit_focused() {
                        Listener::TextField
                    } else {
                        Listener::Game
                    };
                    let is_v = key == "KeyV"
                        || event.logical_key.to_text().is_some_and(|text| text.eq_ignore_ascii_case("v"));
                    if event.state.is_pressed()
                        && self.screens.context.text_edit_focused()
                        && (self.is_chording && is_v || key == "Insert")
                        && let Some(text) = self.clipboard.text()
                    {
                        self.widget_input.set_clipboard_text(text);
                    }
                    match event.state {
                        ElementState::Pressed if self.is_chording && key.starts_with("Key") => {}
                        ElementState::Pressed => {
                            is_for_widgets =
                                self.keyboard.press(&key, event.repeat || *is_synthetic, listener)
                        }
                        ElementState::Released => self.keyboard.release(&key),
                    }
                }
            }
            _ => {}
        }
        if is_for_widgets {
            let _ = self.widget_input.on_window_event(&self.display.window, event);
        }
        self.wake();
        Ok(())
    }

    fn frame(&mut self) -> anyhow::Result<()> {
        let started = Instant::now();
        let interval = started - std::mem::replace(&mut self.last_frame, started);
        let mut input = Input { has_focus: self.input.has_focus, ..Input::default() };
        std::mem::swap(&mut input, &mut self.input);
        input.seconds = interval.as_secs_f64();
        self.keyboard.drain_into(&mut input, &self.screens.services.settings.race_keys);
        self.gamepads.drain_into(&mut input, self.screens.services.settings.pad_dead_zone);

        let size = self.display.size();
        let window = Arc::clone(&self.display.window);
        let pixels_per_point = theme::pixels_per_point(egui::vec2(size.x as f32, size.y as f32));
        let zoom = pixels_per_point / window.scale_factor() as f32;
        self.screens.context.options_mut(|options| options.zoom_factor = zoom);
        let mut shown = self.screens.frame(self.widget_input.take_egui_input(&window), input);
        self.clipboard.take_copies(&shown.widgets.platform_output);
        self.widget_input.handle_platform_output(&window, std::mem::take(&mut shown.widgets.platform_output));
        let widgets = self.display.painter.widgets.prepare(&self.screens.context, &mut shown.widgets);
        self.apply_settings(size);
        self.display
            .painter
            .set_timed(self.screens.services.overlays.performance || !self.display.gpu.is_software());
        let thinking = started.elapsed();

        let scale = self.scale_for(&shown.scene, size);
        let encoding =
            if self.is_hidden { None } else { self.display.present(&shown.scene, &widgets, scale)? };
        if let Some(encoding) = encoding.filter(|_| !self.was_still) {
            let drawing = self.display.previous_frame().map_or(Duration::ZERO, |frame| frame.cost);
            self.measure(interval, thinking + encoding, started.elapsed().max(drawing));
        }
        if shown.takes_screenshot {
            self.take_screenshot(&shown.scene, &widgets);
        }

        if encoding.is_some() && !std::mem::replace(&mut self.has_drawn, true) {
            log::info!("the first frame is shown");
        }

        let asked = shown.widgets.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.was_still = shown.is_still || encoding.is_none();
        if self.was_still {
            self.display.finish()?;
        }
        self.misses = if encoding.is_none() { self.misses + 1 } else { 0 };
        // One miss is usual around a resize. With more, the player cannot see the race.
        self.input.was_interrupted |= self.misses > FORGIVEN_MISSES;
        self.next_frame = match self.misses {
            _ if self.is_hidden => None,
            0 if shown.is_still => asked.and_then(|delay| started.checked_add(delay.max(self.frame_gap()))),
            0..=FORGIVEN_MISSES => Some(started + self.frame_gap()),
            _ => Some(started + RETRY),
        };
        Ok(())
    }

    /// Some drivers do not wait for vsync when asked to, and would draw frames that nobody sees.
    /// The gap is a little short, so as to leave the pacing to those that do.
    fn frame_gap(&self) -> Duration {
        if self.screens.services.settings.vsync { self.refresh.mul_f64(0.9) } else { Duration::ZERO }
    }

    fn apply_settings(&mut self, size: UVec2) {
        let (settings, window) = (&mut self.screens.services.settings, &self.display.window);
        let was_resized = self.drawn.is_some_and(|(drawn, _)| drawn != size);
        let fills_screen = || self.is_fullscreen || window.fullscreen().is_some() || window.is_maximized();
        if was_resized && !fills_screen() && size.min_element() >= 200 {
            settings.window_size = Some(WindowSize { width: size.x, height: size.y });
        }
        if settings.fullscreen != self.is_fullscreen {
            self.is_fullscreen = settings.fullscreen;
            window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.display.set_vsync(settings.vsync);
        let quality = chosen_quality(settings.quality).unwrap_or(Quality::for_adapter(&self.display.gpu));
        self.display.painter.set_quality(quality);
        if self.drawn.replace((size, quality)) != Some((size, quality)) {
            (self.resolution, self.terrain) = (Resolution::new(size, quality.best_scale()), Weak::new());
        }
    }

    fn scale_for(&mut self, scene: &Scenery, size: UVec2) -> f64 {
        if let Scenery::Course(scene) = scene
            && self.terrain.as_ptr() != Arc::as_ptr(&scene.terrain)
        {
            self.terrain = Arc::downgrade(&scene.terrain);
            if self.is_untimed_hardware() {
                // Vsync hides how much time there is to spare, so each level gets a fresh try.
                self.resolution = Resolution::new(size, self.display.painter.quality().best_scale());
            }
            self.resolution.brace_for(size, scene.terrain.deepest_overlap());
        }
        let scale = match self.screens.services.settings.resolution_scale {
            ResolutionScale::Auto => self.resolution.scale(),
            ResolutionScale::Fixed(share) if share < 1.0 => share.into(),
            ResolutionScale::Fixed(_) => self.display.painter.quality().best_scale(),
        };
        let scale = scale.min(self.resolution.safe_limit());
        let meters = &mut self.screens.services.meters;
        (meters.size, meters.scale) = (size, scale);
        scale
    }

    /// `whole` includes waiting for the driver, which in software is the drawing itself.
    fn measure(&mut self, interval: Duration, cpu: Duration, whole: Duration) {
        let meters = &mut self.screens.services.meters;
        meters.add_frame(interval, cpu);
        meters.gpu = self.display.painter.gpu_milliseconds();
        let timed = meters.gpu.filter(|_| !self.display.gpu.is_software());
        let kept_up = self.is_untimed_hardware() && interval < self.refresh.mul_f64(1.2);
        let untimed = whole.min(if kept_up { Duration::from_millis(16) } else { Duration::MAX });
        self.resolution.add_frame(timed.unwrap_or(untimed.as_secs_f64() * 1e3));
    }

    fn is_untimed_hardware(&self) -> bool {
        !self.display.gpu.is_software() && self.display.painter.gpu_milliseconds().is_none()
    }

    fn take_screenshot(&mut self, scene: &Scenery, widgets: &Widgets) {
        let services = &mut self.screens.services;
        let scale = services.meters.scale.max(1.0);
        let picture = self.display.painter.capture(self.display.size(), scene, widgets, scale);
        match picture.and_then(|picture| screenshot::save(&picture, &services.folders.screenshots)) {
            Ok(path) => services.notices.tell(format!("Saved {}", names::shown(&path))),
            Err(error) => services.notices.warn(format!("The screenshot was not saved: {error:#}")),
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

fn refresh_interval(window: &winit::window::Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}
