//! The bar along the top, the panel down the left and the strip over the view.
//! They change nothing themselves: each widget gives a command.

pub mod picker;
mod selection;
mod strip;
mod tools;
mod trials;

use egui::{Align, Align2, Button, Color32, Layout, Rect, Response, RichText, Sense, Ui, vec2};

use super::Editor;
use super::command::EditorCommand;
use crate::ui;
use crate::ui::notices::Notices;
use crate::ui::theme::{self, ACCENT, INK, MUTED, TEXT};
pub use tools::Tab;

pub const BAR_HEIGHT: f32 = 38.0;
pub const PANEL_WIDTH: f32 = 226.0;
const PADDING: i8 = 8;
const ROW: f32 = 20.0;
const GAP: f32 = 4.0;
const LETTERING: f32 = 12.0;
const FULL: f32 = PANEL_WIDTH - 2.0 * PADDING as f32 - 2.0;

/// Gathers the commands of one frame's widgets.
pub struct Panels<'a> {
    pub commands: Vec<EditorCommand>,
    pub notices: &'a mut Notices,
    /// Not while a question is open.
    pub is_enabled: bool,
}

impl Panels<'_> {
    pub fn bar(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let open_level = &editor.open_level;
        let document = &editor.open_level.document;
        self.plate(ui, "editor bar", place, |panels, ui| {
            ui.horizontal(|ui| {
                panels.button(ui, plain("Back"), "Leave the editor", EditorCommand::Leave);
                panels.button(ui, plain("Open"), "Start a new level, or open another", EditorCommand::Open);
                panels.button(ui, plain("Save"), "Save the level", EditorCommand::Save);
                panels.button(ui, plain("Save as"), "Save it under another name", EditorCommand::SaveAs);
                panels.button(
                    ui,
                    plain("Share"),
                    "Copy a code of the level, to paste to a friend",
                    EditorCommand::Share,
                );
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    panels.button(ui, plain("Help"), "All the keys", EditorCommand::Help);
                    let overhead = lit("Top view", editor.orbit.is_overhead());
                    panels.button(ui, overhead, "Look straight down", EditorCommand::Overhead);
                    ui.add_enabled_ui(document.can_redo(), |ui| {
                        panels.button(ui, plain("Redo"), "Redo", EditorCommand::Redo)
                    });
                    ui.add_enabled_ui(document.can_undo(), |ui| {
                        panels.button(ui, plain("Undo"), "Undo", EditorCommand::Undo)
                    });
                    let room = ui.available_rect_before_wrap().shrink2(vec2(10.0, 0.0));
                    let center = room.center();
                    let width = room.width() - 12.0;
                    let name = ui::fitted_text(
                        ui.painter(),
                        center,
                        Align2::CENTER_CENTER,
                        &open_level.name,
                        16.0,
                        TEXT,
                        width,
                    );
                    if open_level.is_unsaved() {
                        ui.painter().circle_filled(name.right_center() + vec2(9.0, 0.0), 3.5, ACCENT);
                    }
                });
            });
        });
    }

    pub fn side(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let document = &editor.open_level.document;
        self.plate(ui, "editor panel", place, |panels, ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.style_mut().text_styles.insert(egui::TextStyle::Button, ui::font(LETTERING));
            panels.tools(ui, editor.tab, editor.brush, document.drawing().look());
            ui.separator();
            panels.trials(ui, editor);
            if let Some(lead) = document.lead() {
                ui.separator();
                panels.selection(ui, document, lead);
            }
        });
    }

    fn button(&mut self, ui: &mut Ui, button: Button, tip: &str, command: EditorCommand) {
        // Without the focus, which would let the arrows and Enter wander over the buttons.
        let response = ui.add(button.sense(Sense::CLICK));
        self.offer(response, tip, command);
    }

    fn link(&mut self, ui: &mut Ui, words: &str, color: Color32, tip: &str, command: EditorCommand) {
        let label = egui::Label::new(RichText::new(words).size(11.5).color(color)).wrap().sense(Sense::CLICK);
        self.offer(ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand), tip, command);
    }

    fn offer(&mut self, response: Response, tip: &str, command: EditorCommand) {
        let tip = command.shortcut().map_or(tip.to_owned(), |keys| format!("{tip}   [{keys}]"));
        if response.on_hover_text(tip).clicked() {
            self.commands.push(command);
        }
    }

    fn plate(&mut self, ui: &Ui, name: &str, place: Rect, contents: impl FnOnce(&mut Self, &mut Ui)) {
        let area =
            egui::Area::new(egui::Id::unique(name)).fixed_pos(place.min).constrain(false).fade_in(false);
        area.enabled(self.is_enabled).show(ui.ctx(), |ui| {
            let frame = theme::panel_frame().corner_radius(theme::CORNER).inner_margin(PADDING);
            frame.show(ui, |ui| {
                ui.set_width(place.width() - frame.total_margin().sum().x);
                let spacing = ui.spacing_mut();
                spacing.item_spacing = vec2(GAP, GAP);
                spacing.button_padding = vec2(7.0, 2.0);
                spacing.interact_size.y = ROW;
                contents(self, ui);
            });
        });
    }
}

fn plain(label: &str) -> Button<'static> {
    lit(label, false)
}

fn lit(label: &str, is_lit: bool) -> Button<'static> {
    let text = RichText::new(label).size(LETTERING).color(if is_lit { INK } else { TEXT });
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0);
    if is_lit { button.fill(ACCENT) } else { button }
}

fn caption(ui: &mut Ui, words: &str, width: f32) {
    let room = ui.allocate_space(vec2(width, ROW)).1;
    ui::text(ui.painter(), room.left_center(), Align2::LEFT_CENTER, words, 11.5, MUTED);
}

/// Of each of so many widgets side by side in the panel.
fn column_width(count: usize) -> f32 {
    (FULL + GAP) / count as f32 - GAP
}
