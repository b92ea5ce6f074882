//! The panels for fingers: two bars of large buttons, and one sheet at a time, which scrolls.

use egui::{Align2, Modifiers, Rect, Ui};

use super::{Editor, EditorCommand, FINGERS_PADDING, Panels, lit, show_name};
use crate::level_tools::document::Edit;
use crate::ui::canvas::Canvas;
use crate::ui::theme::EDGE;
use crate::ui::{self, handheld};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Menu,
    Tools,
    Selection,
    Trials,
}

struct Choice {
    label: &'static str,
    command: EditorCommand,
    is_lit: bool,
    is_enabled: bool,
}

impl Choice {
    fn new(label: &'static str, command: EditorCommand) -> Self {
        Self { label, command, is_lit: false, is_enabled: true }
    }

    fn lit(self, is_lit: bool) -> Self {
        Self { is_lit, ..self }
    }

    fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }
}

impl Panels<'_> {
    pub(super) fn touch_bars(&mut self, ui: &Ui, [first, second]: [Rect; 2], editor: &Editor) {
        let document = &editor.open_level.document;
        let has_selection = document.lead().is_some();
        let opener =
            |label, sheet| Choice::new(label, EditorCommand::Switch(sheet)).lit(editor.sheet == Some(sheet));
        let for_level = [
            Choice::new("Back", EditorCommand::Leave),
            opener("Menu", Sheet::Menu),
            Choice::new("Undo", EditorCommand::Undo).enabled(document.can_undo()),
            Choice::new("Redo", EditorCommand::Redo).enabled(document.can_redo()),
        ];
        let for_pieces = [
            opener("Tools", Sheet::Tools),
            opener("Adjust", Sheet::Selection).enabled(has_selection),
            Choice::new("Delete", EditorCommand::Edit(Edit::Delete)).enabled(has_selection),
            opener("Test", Sheet::Trials),
        ];
        for (name, place, row) in
            [("editor touch bar", first, for_level), ("editor sheet bar", second, for_pieces)]
        {
            self.plate(ui, name, Align2::LEFT_TOP, place, |panels, ui| panels.choices(ui, row));
        }
    }

    pub(super) fn sheet(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let Some(sheet) = editor.sheet else { return };
        let document = &editor.open_level.document;
        let name = format!("editor sheet {sheet:?}");
        let corner = if Canvas::of(ui) == Canvas::Upright { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
        let tallest = place.height() - 2.0 * (f32::from(FINGERS_PADDING) + EDGE.width);
        self.plate(ui, &name, corner, place, |panels, ui| {
            handheld::scrolling(ui, &name, tallest, |ui| match (sheet, document.lead()) {
                (Sheet::Menu, _) => panels.menu(ui, editor),
                (Sheet::Tools, _) => {
                    panels.tools(ui, editor.tab, editor.brush, document.drawing().look());
                    ui.separator();
                    panels.ways_to_select(ui, editor);
                }
                (Sheet::Selection, Some(lead)) => panels.selection(ui, document, lead),
                (Sheet::Selection, None) => {}
                (Sheet::Trials, _) => panels.trials(ui, editor),
            });
        });
    }

    fn menu(&mut self, ui: &mut Ui, editor: &Editor) {
        let room = ui::strip(ui, 28.0);
        show_name(ui, room.shrink(4.0), editor);
        let files = [
            ("Save", EditorCommand::Save),
            ("Save as", EditorCommand::SaveAs),
            ("Open", EditorCommand::Open),
        ];
        self.choices(ui, files.map(|(label, command)| Choice::new(label, command)));
        let others = [
            Choice::new("Share", EditorCommand::Share),
            Choice::new("Top view", EditorCommand::Overhead).lit(editor.orbit.is_overhead()),
            Choice::new("Help", EditorCommand::Help),
        ];
        self.choices(ui, others);
    }

    /// The switches stand in for Shift and Ctrl.
    fn ways_to_select(&mut self, ui: &mut Ui, editor: &Editor) {
        let switch = |label, keys| Choice::new(label, EditorCommand::Latch(keys)).lit(editor.latched == keys);
        self.choices(
            ui,
            [switch("Select several", Modifiers::SHIFT), switch("Snap and stack", Modifiers::COMMAND)],
        );
        let none = Choice::new("Select none", EditorCommand::SelectNone);
        let has_selection = editor.open_level.document.lead().is_some();
        self.choices(ui, [Choice::new("Select all", EditorCommand::SelectAll), none.enabled(has_selection)]);
    }

    fn choices<const COUNT: usize>(&mut self, ui: &mut Ui, row: [Choice; COUNT]) {
        ui.horizontal(|ui| {
            for Choice { label, command, is_lit, is_enabled } in row {
                let button = lit(label, is_lit).min_size(self.cell(COUNT)).sense(egui::Sense::CLICK);
                if ui.add_enabled(is_enabled, button).clicked() {
                    self.commands.push(command);
                }
            }
        });
    }
}
