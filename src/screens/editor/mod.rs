//! The level editor: the real 3D view, with a map of the whole course beside it.
//! Every change goes through the document, which keeps the level loadable and can undo it.

mod command;
mod help;
mod map;
mod marks;
mod panels;
mod picker;
mod pointer;
mod questions;
#[cfg(test)]
mod tests;
mod viewport;

use std::sync::Arc;

use egui::{CursorIcon, Event, Pos2, Rect, Ui, pos2, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::{Next, Route, Screen};
use crate::base::problem::Problem;
use crate::level::limits::Row;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Document, Edit};
use crate::level_tools::finish_check::FinishCheck;
use crate::render::{Rod, Scene, Sight};
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::open_level::OpenLevel;
use crate::session::race_plan::{Mode, RacePlan};
use crate::ui::input::{Input, MenuKey};
use crate::ui::{self, keys};
use crate::view::editor::camera::EditorCamera;
use crate::view::editor::preview::Preview;
use command::EditorCommand;
use map::OverviewMap;
use panels::Panels;
use pointer::{Drag, Pointer, Tools};
use questions::{Afterwards, Dialog, Question};
use viewport::{Handle, Target, Viewport};

/// Between the plates, and round them.
const GAP: f32 = 8.0;
/// The first frame after a rest comes after any length of time, of which the camera takes this many seconds.
const LONGEST_FRAME: f64 = 0.1;

/// Where things are in the window.
struct EditorLayout {
    window: Rect,
    bar: Rect,
    panel: Rect,
    map: Rect,
    /// What is left for the view.
    clear: Rect,
    hints: Pos2,
}

impl EditorLayout {
    fn new(window: Rect) -> Self {
        let room = window.shrink(GAP);
        let map = map::plate(room);
        let bar = Rect::from_min_max(room.min, pos2(map.left() - GAP, room.top() + panels::BAR_HEIGHT));
        let panel = Rect::from_min_size(bar.left_bottom() + vec2(0.0, GAP), vec2(panels::PANEL_WIDTH, 0.0));
        let hints = pos2(bar.center().x, room.bottom() - 17.0);
        let clear = Rect::from_min_max(panel.right_top(), pos2(bar.right(), hints.y - 17.0)).shrink(12.0);
        Self { window, bar, panel, map, clear, hints }
    }
}

pub struct Editor {
    open_level: OpenLevel,
    preview: Preview,
    finish_check: FinishCheck,
    orbit: EditorCamera,
    pointer: Pointer,
    brush: Brush,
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
        let mut editor = Self::with(OpenLevel::new(first_level, session));
        editor.offer_recovery(session);
        editor
    }

    fn with(open_level: OpenLevel) -> Self {
        Self {
            preview: Preview::new(open_level.document.level()),
            open_level,
            finish_check: FinishCheck::default(),
            orbit: EditorCamera::default(),
            pointer: Pointer::default(),
            brush: Brush::default(),
            map: OverviewMap::default(),
            dialog: None,
            rods: Vec::new(),
            is_distracted: true,
            is_steering_a_shortcut: false,
        }
    }

    /// The mouse in the view and the keys, in the order in which they came.
    fn take_events(&mut self, ui: &Ui, layout: &EditorLayout, session: &mut Session) -> Next {
        let (mut events, held) = ui.input(|input| (input.events.clone(), input.modifiers));
        // A mouse may report a thousand times a second, and each move of a drag is an edit.
        events.retain(|event| !matches!(event, Event::MouseMoved(_)));
        events.dedup_by(|later, earlier| {
            let are_moves = matches!((&*earlier, &*later), (Event::PointerMoved(_), Event::PointerMoved(_)));
            if are_moves {
                std::mem::swap(earlier, later);
            }
            are_moves
        });
        self.is_steering_a_shortcut |= held.command;
        let is_distracted = self.is_distracted;
        for event in &events {
            if let Event::PointerButton { .. } = event {
                self.preview.follow(self.open_level.document.level(), false, &session.wake);
            }
            self.is_steering_a_shortcut |= matches!(event, Event::Key { modifiers, .. } if modifiers.command);
            if let Some(command) = EditorCommand::for_event(event).filter(|_| !is_distracted) {
                let next = self.obey(command, layout, session);
                if !matches!(next, Next::Stay) || self.dialog.is_some() {
                    return next;
                }
                continue;
            }
            let viewport = &Viewport::new(
                layout.window,
                layout.clear,
                &self.orbit,
                self.preview.terrain.landscape.at(0.0),
            );
            let document = &mut self.open_level.document;
            let orbit = &mut self.orbit;
            let tools = &mut Tools { viewport, document, orbit, brush: self.brush };
            let outcome = self.pointer.take(
                event,
                held,
                |place| !is_distracted && is_in_view(ui, layout, place),
                tools,
            );
            explain(outcome, session);
        }
        Next::Stay
    }

    /// Esc takes back one thing at a time: the drag, the selection, and then the editor itself.
    fn step_back(&mut self, session: &mut Session) -> Next {
        if self.pointer.drag().is_some() {
            self.pointer.let_go();
            self.open_level.document.cancel();
        } else if self.open_level.document.lead().is_some() {
            self.pointer.let_go();
            self.open_level.document.select([]);
        } else {
            return self.set_out(Afterwards::Leave, session);
        }
        Next::Stay
    }

    fn obey(&mut self, command: EditorCommand, layout: &EditorLayout, session: &mut Session) -> Next {
        if !matches!(command, EditorCommand::Zoom(_) | EditorCommand::GoTo(_) | EditorCommand::Overhead) {
            self.pointer.let_go();
        }
        let viewport =
            Viewport::new(layout.window, layout.clear, &self.orbit, self.preview.terrain.landscape.at(0.0));
        let document = &mut self.open_level.document;
        let may_stray = matches!(
            command,
            EditorCommand::Edit(_) | EditorCommand::Undo | EditorCommand::Redo | EditorCommand::Show(_)
        );
        match command {
            EditorCommand::Edit(_) if document.lead().is_none() => {
                session.notices.flash("Select a hill or a hole first")
            }
            EditorCommand::Edit(Edit::Mirror | Edit::MirrorCopy) if is_centered(document) => {
                session.notices.flash("On the middle line, a bump is its own mirror image")
            }
            EditorCommand::Edit(edit) => explain(document.apply(edit), session),
            EditorCommand::TryOut(edit) => explain(document.try_out(edit), session),
            EditorCommand::Undo => document.undo(),
            EditorCommand::Redo => document.redo(),
            EditorCommand::SelectAll => select_all(document, self.orbit.camera(&viewport.ground).target.xy()),
            EditorCommand::Show(Row::Bump(index)) => document.select([index]),
            EditorCommand::Show(Row::Extra(index)) => {
                document.select([]);
                if let Some(extra) = document.level().extras.get(index) {
                    self.orbit.go_to(extra.center());
                }
            }
            EditorCommand::Take(brush) => self.brush = brush,
            EditorCommand::GoTo(focus) => self.orbit.go_to(focus),
            EditorCommand::Zoom(notches) => self.orbit.zoom(notches, None),
            EditorCommand::Overhead => self.orbit.switch_overhead(),
            EditorCommand::Solve => self.finish_check.switch(),
            EditorCommand::DriveFromStart => return self.drive(self.preview.start.xy(), session),
            EditorCommand::DriveFromPointer => {
                let seen = |place| viewport.on_ground(place);
                let from = self.pointer.place.and_then(seen).or_else(|| seen(layout.window.center()));
                return self.drive(from.unwrap_or(self.preview.start).xy(), session);
            }
            EditorCommand::Open => return self.ask(Question::Open),
            EditorCommand::Help => return self.ask(Question::Help),
            EditorCommand::Save => return self.save(Afterwards::Stay, session),
            EditorCommand::SaveAs => return self.ask_name(None, Afterwards::Stay, session),
            EditorCommand::Leave => return self.set_out(Afterwards::Leave, session),
        }
        // Nothing is to change out of sight.
        if let Some(lead) = document.lead().filter(|_| may_stray).map(|lead| lead.center())
            && !viewport.place(lead.extend(0.0)).is_some_and(|place| layout.clear.contains(place))
        {
            self.orbit.go_to(lead);
        }
        Next::Stay
    }

    fn drive(&mut self, from: DVec2, session: &mut Session) -> Next {
        self.open_level.document.commit();
        let plan = RacePlan::unsaved(&self.open_level.name, Arc::clone(self.open_level.document.level()));
        Next::open(
            plan.map(|plan| Route::Race(plan.with_mode(Mode::TestDrive(self.preview.drive_start(from))))),
            session,
        )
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
    }

    fn draw_view(&mut self, ui: &Ui, layout: &EditorLayout) {
        let viewport =
            Viewport::new(layout.window, layout.clear, &self.orbit, self.preview.terrain.landscape.at(0.0));
        let document = &self.open_level.document;
        let drag = self.pointer.drag();
        let painter = ui.painter();
        let place = self.pointer.place.filter(|&place| !self.is_distracted && is_in_view(ui, layout, place));
        let hover = match (drag, place) {
            (Some(Drag::Widen { .. }), _) => Target::Handle(Handle::Radius),
            (Some(Drag::Raise { .. }), _) => Target::Handle(Handle::Height),
            (None | Some(Drag::Undecided(_)), Some(place)) => viewport.target(place, document),
            _ => Target::Sky,
        };
        self.rods = marks::rods(&viewport, document, hover, self.brush, &self.finish_check);
        marks::pins(painter, &viewport, document, place);
        if let Some(lead) = document.lead() {
            let lit = if let Target::Handle(handle) = hover { Some(handle) } else { None };
            marks::handles(painter, &viewport, &lead, lit);
        }
        if let Some(frame) = self.pointer.selection_box() {
            marks::selection_box(painter, frame);
        }
        match (drag, hover) {
            (Some(Drag::Move { .. } | Drag::Pan), _) => ui.set_cursor_icon(CursorIcon::Grabbing),
            (_, Target::Handle(Handle::Radius)) => ui.set_cursor_icon(CursorIcon::ResizeHorizontal),
            (_, Target::Handle(Handle::Height)) => ui.set_cursor_icon(CursorIcon::ResizeVertical),
            (_, Target::Bump(_)) => ui.set_cursor_icon(CursorIcon::Grab),
            (_, Target::Ground(_)) => ui.set_cursor_icon(CursorIcon::Crosshair),
            (_, Target::Sky) => {}
        }
        let pressed = self.map.show(ui, layout.map, &viewport, &self.preview, document, &self.finish_check);
        if self.dialog.is_none() {
            let is_typing = ui.ctx().text_edit_focused();
            let hints = if is_typing { help::TYPING } else { help::hints(drag, hover, document.selection()) };
            keys::hint_bar(painter, layout.hints, hints);
            if let Some(focus) = pressed {
                self.orbit.go_to(focus);
            }
        }
    }
}

impl Screen for Editor {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let layout = EditorLayout::new(ui.max_rect());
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
        let save = if self.is_distracted && !was_asking { end_typing(ui, &layout) } else { None };
        let mut panels =
            Panels { commands: Vec::new(), notices: &mut session.notices, is_enabled: !was_asking };
        // The fields come first, so that a number that was being typed is in the level before Save is obeyed.
        panels.side(ui, layout.panel, self);
        panels.bar(ui, layout.bar, self);
        for command in panels.commands.into_iter().chain(save) {
            ui.ctx().request_repaint();
            if let Next::Stay = next {
                next = self.obey(command, &layout, session);
            }
        }

        let seconds = input.seconds.min(LONGEST_FRAME);
        self.is_steering_a_shortcut &= input.steering() != DVec2::ZERO;
        if !self.is_distracted && !self.is_steering_a_shortcut {
            self.orbit.steer(input.steering(), seconds);
        }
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
        let scene = Scene::new(Arc::clone(terrain), self.orbit.camera(&terrain.landscape.at(0.0)), sight);
        vec![Scene { balls: vec![marks::marble(&self.preview)], rods: self.rods.clone(), ..scene }]
    }

    fn is_still(&self) -> bool {
        self.orbit.is_still()
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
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

fn is_in_view(ui: &Ui, layout: &EditorLayout, place: Pos2) -> bool {
    let is_under_a_panel = ui.ctx().layer_id_at(place).is_some_and(|layer| layer != ui.layer_id());
    !is_under_a_panel && !layout.map.contains(place)
}

/// The bump nearest to the focus leads, so that the handles are in sight.
fn select_all(document: &mut Document, focus: DVec2) {
    let bumps = &document.level().bumps;
    let nearest = viewport::least(bumps, |bump| Some(bump.center().distance(focus)));
    document.select((0..bumps.len()).chain(nearest));
}

fn is_centered(document: &Document) -> bool {
    document.selection().iter().all(|index| document.level().bumps[index].x == 0.0)
}

/// Saving, or a press in the view, ends the typing of a number, which keeps it. Returns the command to save.
fn end_typing(ui: &Ui, layout: &EditorLayout) -> Option<EditorCommand> {
    let events = ui.input(|input| input.events.clone());
    let save =
        events.iter().filter_map(EditorCommand::for_event).find(|command| *command == EditorCommand::Save);
    let is_pressed = |event: &Event| matches!(*event, Event::PointerButton { pos, pressed: true, .. } if is_in_view(ui, layout, pos));
    if save.is_some() || events.iter().any(is_pressed) {
        ui.ctx().memory_mut(|memory| memory.stop_text_input());
    }
    save
}

fn explain(outcome: Result<(), Problem>, session: &mut Session) {
    if let Err(problem) = outcome {
        session.notices.flash(format!("{}: {}", ui::sentence(&problem.message), problem.help));
    }
}
