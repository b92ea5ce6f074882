//! The stack of open screens, which gives each frame to the one on top.

use super::{Next, Route, Screen, title};
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::{self, Session};
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::{self, input::Input};
use crate::view::touch_controls::TouchControls;

/// What is drawn behind the widgets.
pub enum ViewScene {
    Course(Scene),
    Tabletop(Diorama),
}

/// What one frame asks of the window.
pub struct FrameOutput {
    /// One for each player, and never empty.
    pub views: Vec<ViewScene>,
    pub widgets: egui::FullOutput,
    pub is_still: bool,
    pub takes_screenshot: bool,
}

pub struct Screens {
    /// Never empty: the title is at the bottom.
    pub(super) stack: Vec<Box<dyn Screen>>,
    pub session: Session,
    pub context: egui::Context,
    touch_controls: TouchControls,
    has_quit: bool,
    /// The dropped file that a screen's question is holding up.
    held_up: Option<Route>,
}

impl Screens {
    pub fn new(session: Session, first: Option<Route>) -> Self {
        let title: Box<dyn Screen> = Box::new(title::Title::default());
        let mut screens = Self {
            stack: vec![title],
            session,
            context: ui::theme::context(),
            touch_controls: TouchControls::default(),
            has_quit: false,
            held_up: None,
        };
        match first {
            Some(route) => screens.go(Next::Open(route)),
            None => screens.enter_top(),
        }
        screens
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Picks the next frame's canvas, for a window that would suit this one.
    pub fn choose_canvas(&self, suited: Canvas) -> Canvas {
        let canvas = self.stack.last().map_or(suited, |top| top.canvas(suited));
        canvas.choose(&self.context);
        canvas
    }

    pub fn ask_to_quit(&mut self) {
        self.go(Next::Quit);
    }

    /// See [`Screen::takes_codes`].
    pub(super) fn takes_codes(&self) -> bool {
        self.stack.last().is_some_and(|top| top.takes_codes())
    }

    /// Unless a screen has to ask the player first.
    pub(super) fn return_to_title(&mut self) {
        if self.unwind() {
            self.enter_top();
        }
    }

    /// In place of all the screens above the title.
    pub(super) fn open_alone(&mut self, route: Route) {
        if self.unwind() {
            self.go(Next::Open(route));
        } else {
            self.held_up = Some(route);
        }
    }

    pub fn frame(&mut self, raw: egui::RawInput, mut input: Input) -> FrameOutput {
        self.open_pasted(&raw.events);
        if self.stack.last().is_some_and(|top| top.takes_every_key()) {
            input.actions.clear();
        }
        for key in &input.keys {
            if self.stack.last().is_some_and(|top| top.claims(key, &self.session)) {
                input.actions.retain(|&action| Some(action) != self.session.settings.race_keys.action(key));
            }
        }
        ui::touch::begin_frame(&self.context, &raw.events, &input);
        let control_set =
            self.stack.last().and_then(|top| top.control_set()).filter(|_| input.is_touch_in_use);
        if control_set.is_none() {
            self.touch_controls = TouchControls::default();
        }
        // A finger could not get it out of the way of a menu.
        let may_show_performance = control_set.is_some() || !input.is_touch_in_use;
        // A screen that comes to rest in this frame has yet to draw what it came to.
        let was_still = self.stack.last().is_some_and(|top| top.is_still());
        let mut next = Next::Stay;
        let widgets = self.context.run_ui(raw, |ui| {
            let ui = &mut ui::safe_area(ui);
            if let Some(set) = control_set {
                self.touch_controls.show(ui, set, self.session.overlays, &mut input);
            }
            self.session.begin_frame(&mut input);
            if let Some(top) = self.stack.last_mut() {
                next = top.frame(ui, &mut self.session, &input);
            }
            if let Some(text) = self.session.copied.take() {
                ui.ctx().copy_text(text);
            }
            if self.session.overlays.performance && may_show_performance {
                session::performance::show(ui, &self.session.meters);
            }
            self.session.notices.show(ui, input.seconds);
        });

        let seen = self.stack.iter().rposition(|screen| !screen.is_see_through()).unwrap_or(0);
        let is_behind = seen + 1 < self.stack.len();
        let seen = &mut self.stack[seen];
        if is_behind {
            seen.wait_behind(&mut self.session);
        }
        let mut views = match seen.diorama(&self.session) {
            Some(diorama) => vec![ViewScene::Tabletop(diorama)],
            None => seen.scenes(&self.session).into_iter().map(ViewScene::Course).collect(),
        };
        let is_still = if views.is_empty() || seen.is_backdrop() {
            !input.has_focus
        } else if is_behind {
            seen.is_still() && !input.has_focus
        } else {
            was_still && seen.is_still()
        };
        if views.is_empty() {
            views.push(ViewScene::Course(self.session.backdrop(input.seconds)));
        } else {
            self.session.free_backdrop();
        }
        // F2 is there to measure frames, so it keeps them coming.
        let is_measuring = self.session.overlays.performance && may_show_performance;
        let is_still = is_still && matches!(next, Next::Stay) && !is_measuring;
        self.go(next);
        FrameOutput { views, widgets, is_still, takes_screenshot: input.pressed(Action::Screenshot) }
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Quit => {
                self.held_up = None;
                self.has_quit = self.unwind();
            }
            Next::Proceed => {
                self.close_top();
                match self.held_up.take() {
                    Some(route) => self.open_alone(route),
                    None => self.go(Next::Quit),
                }
            }
            Next::Back => {
                self.close_top();
                self.enter_top();
            }
            Next::Open(route) => {
                self.stack.push(route.open(&mut self.session));
                self.enter_top();
            }
        }
    }

    /// The title stays.
    fn close_top(&mut self) {
        if self.stack.len() > 1 {
            self.stack.pop();
        }
    }

    fn enter_top(&mut self) {
        self.session.save_progress();
        self.session.audio.set_ducked(false);
        self.session.solver_runs.set_resting(false);
        if let Some(top) = self.stack.last_mut() {
            top.enter(&mut self.session);
        }
    }

    /// Closes screens down to the title. Returns false if one of them has to ask the player first.
    fn unwind(&mut self) -> bool {
        let height = self.stack.len();
        while self.stack.len() > 1 && self.stack.last_mut().is_some_and(|top| top.may_close()) {
            self.stack.pop();
        }
        if (2..height).contains(&self.stack.len()) {
            self.enter_top();
        }
        self.stack.len() == 1
    }
}
