//! What the player sees and does: a folder for each screen, and the stack that they form.
//! A screen turns input into commands, and its state into a scene and widgets. None knows of a window.

mod editor;
#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod hint_tests;
#[cfg(test)]
mod layout_tests;
mod levels;
mod marbles;
pub mod maze;
#[cfg(not(offline))]
pub mod network;
#[cfg(test)]
mod phone_tests;
pub mod race;
mod records;
mod rivals;
pub mod seek;
mod settings;
#[cfg(test)]
mod share_tests;
mod tabletop;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod title;
#[cfg(test)]
mod touch_tests;
mod tour;
mod viewer;

use std::path::Path;
use std::sync::Arc;

use crate::base::problem::RefusedFile;
use crate::platform::{abilities, files};
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::{Mode, RacePlan};
use crate::session::{self, Session};
use crate::store::archive;
use crate::store::catalog::{self, Opened};
use crate::store::leaderboards::FirstTable;
use crate::store::replay::{self, Replay};
use crate::store::settings::Action;
use crate::store::share::{self, Shared};
use crate::ui::canvas::Canvas;
use crate::ui::{self, input::Input};
use crate::view::pause::Exit;
use crate::view::touch_controls::{ControlSet, TouchControls};

pub trait Screen {
    /// Runs one frame, and draws its widgets on `ui`, which covers the window but for a notch.
    fn frame(&mut self, ui: &mut egui::Ui, session: &mut Session, input: &Input) -> Next;

    /// What is behind the widgets, one for each player. With none, a level plays itself there.
    fn scenes(&self, _session: &Session) -> Vec<Scene> {
        Vec::new()
    }

    /// A tabletop, to be shown in place of any scene.
    fn diorama(&self, _session: &Session) -> Option<Diorama> {
        None
    }

    /// The canvas that it is laid out for, where the window would suit this one.
    fn canvas(&self, suited: Canvas) -> Canvas {
        suited
    }

    /// What fingers may do while it has a race on, and no menu over that.
    fn control_set(&self) -> Option<ControlSet> {
        None
    }

    /// Nothing moves until there is input, so no frames need be drawn.
    fn is_still(&self) -> bool {
        false
    }

    /// Its scene only adorns a menu, and so may stand still while the window has no focus.
    fn is_backdrop(&self) -> bool {
        false
    }

    /// It has no scenery of its own, and shows that of the screen under it.
    fn is_see_through(&self) -> bool {
        false
    }

    /// Runs in place of `frame` while a see-through screen is over it.
    fn wait_behind(&mut self, _session: &mut Session) {}

    /// Called when it comes to the top, at first and again when the screen over it closes.
    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
    }

    /// While it waits for a key to bind, that key must not also mute the sound or take a screenshot.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// Whether this key is the screen's own, and so must not do what the race's bindings say as well.
    fn claims(&self, _key: &str, _session: &Session) -> bool {
        false
    }

    /// Whether a code that is pasted opens in its place, as it may where nothing would be lost.
    fn takes_codes(&self) -> bool {
        false
    }

    /// Whether it may be closed, to quit or to open a dropped file. If not, it asks the player itself.
    fn may_close(&mut self) -> bool {
        true
    }
}

/// A screen to open, by what it is for.
pub enum Route {
    Seek(seek::SeekRoute),
    Race(RacePlan),
    /// The level of a code, which the catalogue may know, and what to tell the player of it.
    Shared(RacePlan, Option<&'static str>),
    Editor(FirstLevel),
    Tour,
    Marbles,
    Levels,
    /// The level menu, opened on today's level.
    Today,
    Rivals(rivals::FirstContest),
    RivalRace(rivals::RivalSetup),
    Records(FirstTable),
    Viewer(Arc<Replay>),
    Settings,
    Maze(maze::MazeSetup),
    #[cfg(not(offline))]
    Network(Option<network::Invitation>),
}

pub enum Next {
    Stay,
    Open(Route),
    Back,
    Quit,
    /// Closes this screen, and goes on with the quit or the dropped file that its `may_close` held up.
    Proceed,
}

impl Next {
    /// Opens the screen, or stays and says why it cannot be opened.
    fn open(route: Result<Route, RefusedFile>, session: &mut Session) -> Self {
        route.map(Self::Open).unwrap_or_else(|refusal| {
            session.notices.refuse(refusal);
            Self::Stay
        })
    }

    fn race_against(replay: Arc<Replay>, session: &mut Session) -> Self {
        let plan = RacePlan::level(session.entry_of(&replay));
        Self::open(plan.map(|plan| Route::Race(plan.with_mode(Mode::Against(replay)))), session)
    }

    /// Acts on each in turn, since a slow frame holds several presses, until one leaves the screen.
    fn first<T: Copy>(presses: &[T], act: impl FnMut(T) -> Self) -> Self {
        presses.iter().copied().map(act).find(|next| !matches!(next, Self::Stay)).unwrap_or(Self::Stay)
    }
}

impl From<Exit> for Next {
    fn from(exit: Exit) -> Self {
        match exit {
            Exit::Settings => Self::Open(Route::Settings),
            Exit::Menu => Self::Back,
            Exit::Quit => Self::Quit,
        }
    }
}

impl Route {
    /// For a level, a level list, a folder, a zip, a replay or a code that the player has named or dropped.
    pub fn for_path(path: &Path) -> Result<Self, RefusedFile> {
        if let Some(shared) = share::open(path) {
            return Self::for_code(&shared?);
        }
        if replay::is_replay_file(path) && !files::is_folder(path) {
            return viewer::route(path);
        }
        match catalog::open(path) {
            Opened::Level(entry) => RacePlan::level(entry).map(Self::Race),
            Opened::Set(set) => RacePlan::set(set).map(Self::Race),
        }
    }

    /// A run that is no finish from the start cannot be beaten, only watched.
    fn for_code(shared: &Shared) -> Result<Self, RefusedFile> {
        if let Some(run) = shared.main_run() {
            log::info!("the code's run has the checksum {:016x}", run.checksum());
        }
        match shared.run.as_ref().filter(|run| !run.is_ranked()) {
            Some(run) => Ok(Self::Viewer(Arc::clone(run))),
            None => Ok(Self::Shared(RacePlan::shared(shared)?, shared.warning)),
        }
    }

    fn open(self, session: &mut Session) -> Box<dyn Screen> {
        match self {
            Self::Race(plan) => Box::new(race::RaceScreen::new(plan, session)),
            Self::Shared(plan, warning) => {
                if let Some(warning) = warning {
                    session.notices.warn(warning);
                }
                Self::Race(plan.with_listings(&session.catalog)).open(session)
            }
            Self::Editor(first_level) => Box::new(editor::Editor::new(first_level, session)),
            #[cfg(not(offline))]
            Self::Network(invitation) => Box::new(network::Network::new(invitation, session)),
            Self::Levels => Box::new(levels::Levels::new(session)),
            Self::Today => Box::new(levels::Levels::on_today(session)),
            Self::Tour => Box::new(tour::Tour::new(session)),
            Self::Marbles => Box::new(marbles::Marbles::new(session)),
            Self::Rivals(first) => Box::new(rivals::RivalsPage::new(first, session)),
            Self::RivalRace(meeting) => Box::new(rivals::RivalRace::new(meeting, session)),
            Self::Records(wanted) => Box::new(records::RecordsScreen::new(wanted)),
            Self::Viewer(mut replay) => {
                Arc::make_mut(&mut replay).level = session.catalog.with_listed_world(&replay.level);
                Box::new(viewer::Viewer::new(replay, session))
            }
            Self::Maze(setup) => Box::new(maze::MazeScreen::new(setup, session)),
            Self::Seek(route) => route.open(session),
            Self::Settings => Box::new(settings::SettingsScreen::default()),
        }
    }
}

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
    stack: Vec<Box<dyn Screen>>,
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

    pub fn open_dropped(&mut self, path: &Path) {
        if archive::is_archive(path) {
            self.session.import(path);
            // The screens above the title may show what is now out of date.
            if self.stack.last().is_some_and(|top| top.takes_codes()) && self.unwind() {
                self.enter_top();
            }
            return;
        }
        let mut route = Route::for_path(path);
        if !abilities::HAS_FOLDERS && matches!(route, Ok(Route::Race(_))) {
            route = Route::for_path(&self.session.keep_dropped(path));
        }
        self.open_or_refuse(route);
    }

    /// The text has a code in it, or is a link with one.
    pub fn open_code(&mut self, text: &str) {
        let shared = Shared::from_text(text).map_err(RefusedFile::from);
        self.open_or_refuse(shared.and_then(|shared| Route::for_code(&shared)));
    }

    fn open_pasted(&mut self, events: &[egui::Event]) {
        if self.context.text_edit_focused() || !self.stack.last().is_some_and(|top| top.takes_codes()) {
            return;
        }
        if let Some(egui::Event::Paste(text)) =
            events.iter().find(|event| matches!(event, egui::Event::Paste(_)))
        {
            self.open_code(text);
        }
    }

    fn open_or_refuse(&mut self, route: Result<Route, RefusedFile>) {
        match route {
            Err(refusal) => self.session.notices.refuse(refusal),
            Ok(route) => self.open_alone(route),
        }
    }

    fn open_alone(&mut self, route: Route) {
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
