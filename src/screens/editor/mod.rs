//! The level editor: the real 3D view, with a map of the whole course beside it.
//! Every change goes through the document, which keeps the level loadable and can undo it.

mod actions;
mod command;
mod dialog;
mod drag;
mod events;
mod handles;
mod help;
mod layout;
mod map;
mod marks;
mod overlay;
mod panels;
mod pointer;
mod questions;
mod sharing;
mod stroke;
mod target;
#[cfg(test)]
mod tests;
mod touch_help;
mod viewport;

use std::sync::Arc;

use egui::{Modifiers, Ui};
use glam::DVec2;

use super::{Next, Screen};
use crate::base::problem::Problem;
use crate::level_tools::brush::Brush;
use crate::level_tools::finish_check::FinishCheck;
use crate::race::solver::Run;
use crate::render::{Rod, Scene, Sight, Terrain};
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::open_level::OpenLevel;
use crate::store::replay::Replay;
use crate::ui::canvas::Canvas;
use crate::ui::handheld::PinchReader;
use crate::ui::input::{Input, MenuKey};
use crate::ui::{self, keys};
use crate::view::editor::camera::EditorCamera;
use crate::view::editor::playback::Playback;
use crate::view::editor::preview::Preview;
use crate::view::editor::shown_jump::ShownJump;
use dialog::Dialog;
use drag::Drag;
use layout::EditorLayout;
use map::OverviewMap;
use panels::{Panels, Sheet, Tab};
use pointer::Pointer;
use questions::{Afterwards, Question};
use target::Target;
use viewport::Viewport;

/// The first frame after a rest comes after any length of time, of which the camera takes this many seconds.
const LONGEST_FRAME: f64 = 0.1;

pub struct Editor {
    open_level: OpenLevel,
    preview: Preview,
    finish_check: FinishCheck,
    /// The last test drive, on the level as it was then.
    last_drive: Option<Run>,
    /// The same, if it can become the author's run.
    finish: Option<Replay>,
    shown_jump: ShownJump,
    playback: Playback,
    orbit: EditorCamera,
    pointer: Pointer,
    brush: Brush,
    tab: Tab,
    /// For fingers: the sheet that is open, and the keys that its switches hold down.
    sheet: Option<Sheet>,
    latched: Modifiers,
    pinch: PinchReader,
    map: OverviewMap,
    dialog: Option<Dialog>,
    rods: Vec<Rod>,
    /// A field, a popup or a question had the keys and the mouse when the last frame ended.
    is_distracted: bool,
    /// The S of Ctrl+S is also a key that steers, and must not until it has been let go.
    is_steering_a_shortcut: bool,
}

impl Editor {
    pub fn new(first_level: FirstLevel, session: &mut Session) -> Self {
        // A dropped file may have closed another editor during its test drive.
        session.test_drive = None;
        let mut editor = Self::with(OpenLevel::new(first_level, session));
        editor.offer_recovery(session);
        editor
    }

    fn with(open_level: OpenLevel) -> Self {
        let preview = Preview::new(open_level.document.level());
        let orbit = EditorCamera::at_start(preview.start.truncate(), &preview.terrain.landscape.still());
        Self {
            preview,
            open_level,
            finish_check: FinishCheck::default(),
            last_drive: None,
            finish: None,
            shown_jump: ShownJump::default(),
            playback: Playback::default(),
            orbit,
            pointer: Pointer::default(),
            brush: Brush::default(),
            tab: Tab::default(),
            sheet: None,
            latched: Modifiers::NONE,
            pinch: PinchReader::default(),
            map: OverviewMap::default(),
            dialog: None,
            rods: Vec::new(),
            is_distracted: true,
            is_steering_a_shortcut: false,
        }
    }

    fn viewport<'a>(&self, layout: &EditorLayout, terrain: &'a Terrain) -> Viewport<'a> {
        Viewport::new(layout, &self.orbit, &terrain.landscape, self.playback.seconds())
    }

    /// Whether there is anything for the time slider to play.
    fn has_motion(&self) -> bool {
        self.preview.terrain.landscape.has_movers() || self.last_drive.is_some()
    }

    /// Esc takes back one thing at a time: the drag, the selection, and then the editor itself.
    fn step_back(&mut self, session: &mut Session) -> Next {
        if self.pointer.drag().is_some() {
            self.pointer.cancel(&mut self.open_level.document);
        } else if self.open_level.document.lead().is_some() {
            self.pointer.let_go();
            self.open_level.document.select([]);
        } else {
            return self.set_out(Afterwards::Leave, session);
        }
        Next::Stay
    }

    /// Ends a gesture that is over, and brings all that depends on the level up to date.
    fn catch_up(&mut self, ui: &Ui, session: &mut Session) {
        let document = &mut self.open_level.document;
        let is_held = ui.input(|input| input.pointer.any_down());
        if !is_held && !self.pointer.is_busy() && !egui::Popup::is_any_open(ui.ctx()) {
            document.commit();
        }
        // A turn of the wheel has no end but the next thing done, so it counts as still.
        let is_still = !document.has_pending_edit() || !is_held;
        self.preview.follow(document.level(), is_still, &session.wake);
        self.finish_check.follow(document.level(), is_still, &session.wake);
        if is_still {
            self.open_level.back_up(session);
        }
        if self.open_level.document.lead().is_none() {
            self.sheet.take_if(|sheet| *sheet == Sheet::Selection);
        }
        if !self.has_motion() {
            self.playback = Playback::default();
        }
        let solvers = self.finish_check.run.as_ref().filter(|_| !self.finish_check.is_stale);
        let runs = Vec::from_iter(self.last_drive.iter().chain(solvers));
        self.shown_jump.follow(
            &self.open_level.document,
            &self.preview.terrain,
            self.playback.seconds(),
            &runs,
        );
    }

    fn draw_view(&mut self, ui: &Ui, layout: &EditorLayout) {
        // A question has a small screen to itself.
        if self.dialog.is_some() && layout.is_for_fingers() {
            return;
        }
        self.map.follow(ui, layout.map, &self.preview.terrain);
        let viewport = self.viewport(layout, &self.preview.terrain);
        let document = &self.open_level.document;
        let drag = self.pointer.drag();
        let painter = ui.painter();
        let place = self.pointer.place.filter(|&place| !self.is_distracted && layout.is_in_view(ui, place));
        let hover = match (drag, place) {
            (None | Some(Drag::Undecided(_)), Some(place)) => Target::at(place, &viewport, document),
            _ => drag.and_then(Drag::handle).map_or(Target::Sky, Target::Handle),
        };
        self.rods = marks::rods(self, &viewport, hover);
        overlay::pins(painter, &viewport, document, place);
        overlay::ring_numbers(painter, &viewport, document);
        if let Some(jump) = &self.shown_jump.jump {
            overlay::jump_figures(painter, &viewport, jump);
        }
        let lit = if let Target::Handle(handle) = hover { Some(handle) } else { None };
        handles::paint(painter, &viewport, document, lit);
        if let Some(frame) = self.pointer.selection_box() {
            overlay::selection_box(painter, frame);
        }
        if let Some(cursor) = overlay::cursor(drag, hover) {
            ui.set_cursor_icon(cursor);
        }
        let pressed = self.map.show(ui, layout.map, &viewport, self);
        if self.dialog.is_none() {
            if layout.is_for_fingers() {
                touch_help::show_hint(painter, layout, self);
            } else if ui.ctx().text_edit_focused() {
                keys::hint_bar(painter, layout.hints, help::TYPING);
            } else {
                keys::hint_bar(painter, layout.hints, help::hints(drag, hover, document, self.brush));
            }
            if let Some(focus) = pressed {
                self.orbit.go_to(focus);
            }
        }
    }
}

impl Screen for Editor {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let layout = EditorLayout::new(ui, self.sheet);
        self.orbit.suit(Canvas::of(ui).is_phone().then(|| layout.window.aspect_ratio().into()));
        if self.open_level.file.as_ref().is_some_and(|file| input.changed.contains(&file.path)) {
            self.pointer.let_go();
            self.open_level.follow_file(session);
        }
        let was_asking = self.dialog.is_some();
        self.is_distracted |= was_asking;
        let mut next = self.converse(ui, session, input);
        if let Next::Stay = next {
            next = self.take_events(ui, &layout, session);
        }
        if !self.is_distracted && input.moved(MenuKey::Back) && self.dialog.is_none() {
            next = self.step_back(session);
        }

        self.preview.follow(self.open_level.document.level(), false, &session.wake);
        let save = if self.is_distracted && !was_asking { events::end_typing(ui, &layout) } else { None };
        let commands = Panels::show(ui, &layout, self, &mut session.notices, !was_asking);
        for command in commands.into_iter().chain(save) {
            ui.ctx().request_repaint();
            if let Next::Stay = next {
                next = self.obey(command, ui, &layout, session);
            }
        }

        let seconds = input.seconds.min(LONGEST_FRAME);
        self.is_steering_a_shortcut &= input.steering() != DVec2::ZERO;
        if !self.is_distracted && !self.is_steering_a_shortcut {
            self.orbit.steer(input.steering(), seconds);
        }
        // The ground that a drag raises must not move the camera under that drag.
        if !self.open_level.document.has_pending_edit() || input.steering() != DVec2::ZERO {
            self.orbit.look_at_ground(&self.preview.terrain.landscape.still());
        }
        self.playback.advance(seconds);
        self.orbit.advance(seconds, session.settings.reduced_motion);
        self.catch_up(ui, session);
        let is_typing = ui.ctx().text_edit_focused();
        self.is_distracted = self.dialog.is_some() || is_typing || egui::Popup::is_any_open(ui.ctx());
        self.draw_view(ui, &layout);
        if input.steering() != DVec2::ZERO || self.dialog.is_some() != was_asking {
            ui.ctx().request_repaint();
        }
        if let Next::Open(_) = next {
            self.finish_check.rest();
        }
        next
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        let terrain = &self.preview.terrain;
        let sight = Sight { far: true, ..session.overlays.sight };
        let scene = Scene::new(Arc::clone(terrain), self.orbit.camera(&terrain.landscape.still()), sight);
        let ground_seconds = self.playback.seconds();
        let balls = vec![marks::marble(self, &terrain.landscape.at(ground_seconds))];
        vec![Scene { balls, rods: self.rods.clone(), ground_seconds, ..scene }]
    }

    fn is_still(&self) -> bool {
        self.orbit.is_still() && !self.playback.is_playing()
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
        if let Some(drive) = session.test_drive.take() {
            self.take_drive(drive, session);
        }
        // The file may have been saved during a test drive, when the news went to another screen.
        self.open_level.follow_file(session);
    }

    fn may_close(&mut self) -> bool {
        if self.open_level.is_unsaved() {
            self.ask(Question::Unsaved(Afterwards::Close));
        }
        !self.open_level.is_unsaved()
    }
}

fn explain(outcome: Result<(), Problem>, session: &mut Session) {
    if let Err(problem) = outcome {
        session.notices.flash(format!("{}: {}", ui::sentence(&problem.message), problem.help));
    }
}
