//! Over the view: the time slider, if there is anything to play, and a warning, if there is one.

use egui::{Align2, Rect, Sense, Stroke, Ui, pos2, vec2};

use super::{Editor, EditorCommand, GAP, Panels, ROW, lit};
use crate::ui;
use crate::ui::theme::{ACCENT, INK, RAISED, TEXT};
use crate::view::editor::playback::Playback;

const FIGURE_WIDTH: f32 = 50.0;
/// The slider stops at so many places a second.
const STOPS: f64 = 20.0;

impl Panels<'_> {
    pub(super) fn strip(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let document = &editor.open_level.document;
        let findings = &editor.preview.findings;
        let is_selected =
            |row| document.drawing().piece_of(row).is_some_and(|index| document.selection().contains(index));
        let finding = findings.iter().find(|finding| is_selected(finding.row)).or(findings.first());
        if finding.is_none() && !editor.has_motion() {
            return;
        }
        self.plate(ui, "editor strip", Align2::LEFT_TOP, place, |panels, ui| {
            if editor.has_motion() {
                ui.horizontal(|ui| panels.time(ui, &editor.playback));
            }
            if let Some(finding) = finding {
                let message = ui::sentence(&finding.problem.message);
                let help = ui::sentence(&finding.problem.help);
                panels.link(ui, &message, ACCENT, &help, EditorCommand::Show(finding.row));
            }
        });
    }

    fn time(&mut self, ui: &mut Ui, playback: &Playback) {
        let play = lit("Play", playback.is_playing()).min_size(vec2(48.0, self.row()));
        self.button(ui, play, "Move the ground, and the marble along its trail", EditorCommand::Play);
        let size = vec2(ui.available_width() - FIGURE_WIDTH - GAP, self.row());
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let track = Rect::from_center_size(rect.center(), vec2(rect.width() - ROW, 4.0));
        if let Some(pressed) = response.interact_pointer_pos() {
            let seconds = f64::from((pressed.x - track.left()) / track.width()) * Playback::length();
            self.commands.push(EditorCommand::Wind((seconds * STOPS).round() / STOPS));
        }
        let knob = ui::within(track, (playback.seconds() / Playback::length()) as f32, 0.5);
        let painter = ui.painter();
        painter.rect_filled(track, 2, RAISED);
        painter.rect_filled(track.with_max_x(knob.x), 2, ACCENT);
        painter.circle(knob, 7.0, TEXT, Stroke::new(1.0, INK));
        let end = pos2(rect.right() + FIGURE_WIDTH, knob.y);
        ui::text(painter, end, Align2::RIGHT_CENTER, &format!("{:.2} s", playback.seconds()), 13.0, TEXT);
    }
}
