//! What the editor does for each command.

use std::sync::Arc;

use egui::Ui;
use glam::{DVec2, Vec3Swizzles};

use super::command::EditorCommand;
use super::drag::{GRAIN, snapped};
use super::layout::EditorLayout;
use super::panels::Tab;
use super::pointer::shape_in_hand;
use super::questions::{Afterwards, Question};
use super::{Editor, explain, target};
use crate::base::problem::Problem;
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
            EditorCommand::Show(row) => document.select(document.drawing().piece_of(row)),
            EditorCommand::Take(brush) => {
                // The handles of a descent would be in the way of the channel that is drawn on it.
                if brush.draws() && shape_in_hand(document, brush).is_none() {
                    document.select([]);
                }
                self.brush = brush;
                self.tab = Tab::of(brush);
            }
            EditorCommand::OpenLook => self.tab = Tab::Look,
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
        // Nothing is to change out of sight.
        if let Some(lead) = self.open_level.document.lead().filter(|_| may_stray)
            && !lead.points().into_iter().chain([lead.center()]).any(|point| viewport.shows_clearly(point))
        {
            self.orbit.go_to(lead.center());
        }
        Next::Stay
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
