//! What the editor does for each command.

use std::sync::Arc;

use egui::{Modifiers, Ui};
use glam::{DVec2, Vec3Swizzles};

use super::command::EditorCommand;
use super::drag::{GRAIN, snapped};
use super::layout::EditorLayout;
use super::panels::{Sheet, Tab};
use super::pointer::shape_in_hand;
use super::questions::{Afterwards, Question};
use super::{Editor, explain, target};
use crate::base::problem::Problem;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Document, Edit, pivot};
use crate::level_tools::drawing::{pieces_from_text, pieces_to_text};
use crate::screens::{Next, Route};
use crate::session::Session;
use crate::session::first_level::FirstLevel;
use crate::session::race_plan::{Mode, RacePlan};
use crate::store::share::Shared;
use crate::ui;

impl Editor {
    pub(super) fn obey(
        &mut self,
        command: EditorCommand,
        ui: &Ui,
        layout: &EditorLayout,
        session: &mut Session,
    ) -> Next {
        if !matches!(
            command,
            EditorCommand::Zoom(_) | EditorCommand::GoTo(_) | EditorCommand::Overhead | EditorCommand::Play
        ) {
            self.pointer.let_go();
        }
        if command.closes_sheet() {
            self.sheet = None;
        }
        let terrain = Arc::clone(&self.preview.terrain);
        let viewport = self.viewport(layout, &terrain);
        let seen = |place| viewport.on_ground(place).map(|point| point.xy());
        let pointed = self.pointer.place.filter(|&place| layout.is_in_view(ui, place)).and_then(seen);
        let document = &mut self.open_level.document;
        let may_stray = matches!(
            command,
            EditorCommand::Edit(_)
                | EditorCommand::Undo
                | EditorCommand::Redo
                | EditorCommand::Show(_)
                | EditorCommand::Paste(_)
                | EditorCommand::Switch(Sheet::Selection)
        );
        match command {
            EditorCommand::Edit(_) | EditorCommand::Copy | EditorCommand::Cut
                if document.lead().is_none() =>
            {
                session.notices.flash("Select something first")
            }
            EditorCommand::Edit(edit) => edit_selection(document, edit, session),
            EditorCommand::Restyle(edit) => explain(document.apply(edit), session),
            EditorCommand::TryOut(edit) => explain(document.try_out(edit), session),
            EditorCommand::Undo => document.undo(),
            EditorCommand::Redo => document.redo(),
            EditorCommand::Copy => copy(document, ui, session),
            EditorCommand::Cut => {
                copy(document, ui, session);
                explain(document.apply(Edit::Delete), session);
            }
            EditorCommand::Paste(text) => match Shared::from_text(&text) {
                Ok(shared) => {
                    let first_level = FirstLevel::copy(&shared.name, &shared.level);
                    return self.set_out(Afterwards::Open(Box::new(first_level)), session);
                }
                Err(_) => explain(paste(document, &text, pointed), session),
            },
            EditorCommand::SelectAll => select_all(document, self.orbit.camera(&viewport.ground).target.xy()),
            EditorCommand::SelectNone => document.select([]),
            EditorCommand::AskNumber(name) => return self.ask_number(name),
            EditorCommand::Show(row) => document.select(document.drawing().piece_of(row)),
            EditorCommand::Take(brush) => self.take(brush),
            EditorCommand::OpenTab(tab) => match tab.brushes().first() {
                Some(&first) => self.take(first),
                None => self.tab = tab,
            },
            EditorCommand::Switch(sheet) => self.sheet = Some(sheet).filter(|_| self.sheet != Some(sheet)),
            EditorCommand::Latch(keys) => {
                self.latched = if self.latched == keys { Modifiers::NONE } else { keys }
            }
            EditorCommand::GoTo(focus) => self.orbit.go_to(focus),
            EditorCommand::Zoom(notches) => self.orbit.zoom(notches, None),
            EditorCommand::Overhead => self.orbit.switch_overhead(),
            EditorCommand::Play => self.playback.switch(),
            EditorCommand::Wind(seconds) => self.playback.stop_at(seconds),
            EditorCommand::Solve => self.finish_check.switch(),
            EditorCommand::ForgetDrive => self.last_drive = None,
            EditorCommand::BeAuthor => self.become_author(session),
            EditorCommand::Share => self.share(session),
            EditorCommand::DriveFromStart => return self.drive(self.preview.start.xy(), session),
            EditorCommand::DriveFromPointer => {
                let from = self.pointer.place.and_then(seen).or_else(|| seen(layout.window.center()));
                return self.drive(from.unwrap_or(self.preview.start.xy()), session);
            }
            EditorCommand::Open => return self.ask(Question::Open),
            EditorCommand::Help => return self.ask(Question::Help),
            EditorCommand::Save => return self.save(Afterwards::Stay, session),
            EditorCommand::SaveAs => return self.ask_name(None, Afterwards::Stay, session),
            EditorCommand::Leave => return self.set_out(Afterwards::Leave, session),
        }
        if may_stray {
            self.keep_lead_in_sight(ui);
        }
        Next::Stay
    }

    /// Nothing is to change out of sight.
    fn keep_lead_in_sight(&mut self, ui: &Ui) {
        let Some(lead) = self.open_level.document.lead() else { return };
        let viewport = self.viewport(&EditorLayout::new(ui, self.sheet), &self.preview.terrain);
        if !lead.points().into_iter().chain([lead.center()]).any(|point| viewport.shows_clearly(point)) {
            self.orbit.go_to(viewport.focus_on(lead.center()));
        }
    }

    fn take(&mut self, brush: Brush) {
        let document = &mut self.open_level.document;
        // The handles of a descent would be in the way of the channel that is drawn on it.
        if brush.draws() && shape_in_hand(document, brush).is_none() {
            document.select([]);
        }
        self.brush = brush;
        self.tab = Tab::of(brush);
        self.latched.shift = false;
    }

    fn drive(&mut self, from: DVec2, session: &mut Session) -> Next {
        self.open_level.document.commit();
        let plan = RacePlan::unsaved(&self.open_level.name, Arc::clone(self.open_level.document.level()));
        let mode = Mode::TestDrive(self.preview.drive_start(from));
        Next::open(plan.map(|plan| Route::Race(plan.with_mode(mode))), session)
    }
}

fn edit_selection(document: &mut Document, edit: Edit, session: &mut Session) {
    let is_mirroring = matches!(edit, Edit::Mirror | Edit::MirrorCopy);
    document.commit();
    let before = Arc::clone(document.drawing());
    match document.apply(edit) {
        Ok(()) if is_mirroring && Arc::ptr_eq(&before, document.drawing()) => {
            session.notices.flash("On the middle line, it is its own mirror image");
        }
        outcome => explain(outcome, session),
    }
}

fn copy(document: &Document, ui: &Ui, session: &mut Session) {
    ui.ctx().copy_text(pieces_to_text(document.selected().cloned().collect()));
    let count = ui::counted(document.selected().len(), "piece");
    session.notices.flash(format!("Copied {count}, to paste in any level or as text"));
}

/// With its middle at the pointer or, if that is off the field, where it came from.
fn paste(document: &mut Document, text: &str, pointed: Option<DVec2>) -> Result<(), Problem> {
    let refusal = |problem: Problem| Problem::new("that cannot be pasted into a level", problem.message);
    let pieces = pieces_from_text(text).map_err(refusal)?;
    let way = pointed.map_or(DVec2::ZERO, |at| snapped(at, GRAIN) - pivot(pieces.iter()));
    document.apply(Edit::Add(pieces.iter().map(|piece| piece.moved(way)).collect::<Result<_, _>>()?))
}

/// The piece nearest to the focus leads, so that the handles are in sight.
fn select_all(document: &mut Document, focus: DVec2) {
    let nearest = target::least(document.pieces(), |_, piece| Some(piece.center().distance(focus)));
    document.select((0..document.pieces().len()).chain(nearest));
}
