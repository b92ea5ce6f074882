//! The foot of the panel: the numbers of the selection's lead, and what can be done to the selection.

use egui::Ui;

use super::{EditorCommand, Panels, number, plain};
use crate::level_tools::document::{Document, Edit};
use crate::level_tools::drawing::Piece;
use crate::screens::editor::command::{GROW, SHRINK, TURN_LEFT, TURN_RIGHT};
use crate::ui;
use crate::ui::theme::ACCENT;

impl Panels<'_> {
    pub(super) fn selection(&mut self, ui: &mut Ui, document: &Document, lead: &Piece) {
        let title = match (document.selected().len(), lead.shape()) {
            (1, Some(shape)) => format!("{} of {}", lead.name(), ui::counted(shape.bumps().len(), "bump")),
            (1, None) => format!("{} selected", lead.name()),
            (count, _) => format!("{count} selected"),
        };
        ui::line(ui, &title, 13.0, ACCENT);
        for pair in number::fields(document).chunks(2) {
            ui.horizontal(|ui| pair.iter().for_each(|field| self.number(ui, field)));
        }
        let has_shape = document.selected().any(|piece| piece.shape().is_some());
        let break_up = ("Break up", "Leave a shape's bumps, to be changed one by one", Edit::BreakUp);
        self.edits(
            ui,
            vec![
                (
                    "Duplicate",
                    "Lay a copy that joins up. Move it, and the next goes as far again",
                    Edit::Duplicate,
                ),
                ("Twin", "Add a mirror image on the other side", Edit::MirrorCopy),
                ("Delete", "Delete the selection", Edit::Delete),
            ],
        );
        let flips = [
            ("Mirror", "Move to the other side of the field", Edit::Mirror),
            ("Invert", "Turn hills into holes, and holes into hills", Edit::Invert),
        ];
        self.edits(ui, flips.into_iter().chain(has_shape.then_some(break_up)).collect());
        self.edits(
            ui,
            vec![
                ("−15°", "Turn to the left", TURN_LEFT),
                ("+15°", "Turn to the right", TURN_RIGHT),
                ("−10%", "Scale down", SHRINK),
                ("+10%", "Scale up", GROW),
            ],
        );
    }

    fn edits(&mut self, ui: &mut Ui, row: Vec<(&str, &str, Edit)>) {
        let size = self.cell(row.len());
        ui.horizontal(|ui| {
            for (label, tip, edit) in row {
                self.button(ui, plain(label).min_size(size), tip, EditorCommand::Edit(edit));
            }
        });
    }
}
