//! The middle of the panel: the test drive and the solver, and what came of each.

use egui::{Align2, Rect, Sense, Ui, vec2};
use glam::Vec3Swizzles;

use super::{Editor, EditorCommand, Panels, lit, plain};
use crate::level_tools::finish_check::FinishCheck;
use crate::race::solver::Run;
use crate::screens::editor::marks;
use crate::ui;
use crate::ui::theme::{ACCENT, MUTED};

impl Panels<'_> {
    pub(super) fn trials(&mut self, ui: &mut Ui, editor: &Editor) {
        let drive = plain("Test drive").min_size(self.cell(1));
        if self.is_for_fingers {
            self.button(ui, drive, "From the start", EditorCommand::DriveFromStart);
            let here = plain("Drive from the middle of the view").min_size(self.cell(1));
            self.button(ui, here, "To try one stretch", EditorCommand::DriveFromPointer);
        } else {
            self.button(
                ui,
                drive,
                "From the start. T drives from the pointer.",
                EditorCommand::DriveFromStart,
            );
        }
        if let Some(run) = &editor.last_drive {
            self.last_drive(ui, run, editor.finish_on_offer().is_some());
        }
        let solve = lit("Can it be finished?", editor.finish_check.is_wanted).min_size(self.cell(1));
        self.button(ui, solve, "Let the computer try, now and after each edit", EditorCommand::Solve);
        self.finish_check(ui, &editor.finish_check);
    }

    fn last_drive(&mut self, ui: &mut Ui, run: &Run, offers_authorship: bool) {
        let words = match run.time {
            Some(time) if offers_authorship => format!("You: {time} s"),
            Some(time) => format!("You finished in {time} s"),
            None => format!("You drove for {:.1} s", run.trail.last().map_or(0.0, |end| end.clock)),
        };
        let tip = if self.is_for_fingers { "Tap to clear the trail" } else { "Click to clear the trail" };
        if !offers_authorship {
            ui.vertical_centered(|ui| {
                self.link(ui, &words, marks::DRIVE_COLOR, tip, EditorCommand::ForgetDrive)
            });
            return;
        }
        ui.horizontal(|ui| {
            self.link(ui, &words, marks::DRIVE_COLOR, tip, EditorCommand::ForgetDrive);
            let offer = plain("Make author time").min_size(vec2(ui.available_width(), self.row()));
            self.button(
                ui,
                offer,
                "Your run sets the medals, and is the author’s ghost",
                EditorCommand::BeAuthor,
            );
        });
    }

    fn finish_check(&mut self, ui: &mut Ui, finish_check: &FinishCheck) {
        if !finish_check.is_wanted {
            return;
        }
        // The same height whatever it says, so that the fields under it never move.
        let room = ui::strip(ui, 34.0);
        let run = finish_check.run.as_ref().filter(|_| !finish_check.is_stale);
        let (answer, detail) = match run.map(|run| (run, run.time)) {
            None => ("Trying…".to_owned(), String::new()),
            Some((run, Some(time))) if run.falls > 0 => {
                (format!("Yes, in {time} s"), "but it fell on the way".to_owned())
            }
            Some((_, Some(time))) => {
                let detail = if finish_check.progress.is_some() {
                    "looking for a faster way"
                } else {
                    "without a fall"
                };
                (format!("Yes, in {time} s"), detail.to_owned())
            }
            Some((run, None)) => {
                let furthest = run.furthest().xy();
                let response = ui.interact(room, ui.scope_id().with("furthest"), Sense::CLICK);
                if response
                    .on_hover_text("Go there")
                    .on_hover_cursor(egui::CursorIcon::PointingHand)
                    .clicked()
                {
                    self.commands.push(EditorCommand::GoTo(furthest));
                }
                let answer =
                    if finish_check.progress.is_some() { "No way found yet" } else { "No way found" };
                (answer.to_owned(), format!("it got to {:.0}, {:.0}", furthest.x, furthest.y))
            }
        };
        let painter = ui.painter();
        let top = room.center_top();
        ui::text(painter, top, Align2::CENTER_TOP, &answer, 15.0, marks::line_color(finish_check));
        ui::text(painter, top + vec2(0.0, 17.0), Align2::CENTER_TOP, &detail, 11.5, MUTED);
        if let Some(share) = finish_check.progress {
            let bar = Rect::from_min_size(room.left_bottom(), vec2(room.width() * share as f32, 2.0));
            painter.rect_filled(bar, 1, ACCENT);
        }
    }
}
