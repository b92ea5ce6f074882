//! The bar along the top, the panel down the left and the strip over the view.
//! Fingers get two bars, and sheets in place of the panel.
//! They change nothing themselves: each widget gives a command.

pub mod number;
pub mod picker;
mod selection;
mod sheets;
mod strip;
mod tools;
mod trials;

use egui::{Align, Align2, Button, Color32, Layout, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use super::Editor;
use super::command::EditorCommand;
use super::layout::EditorLayout;
use crate::ui;
use crate::ui::notices::Notices;
use crate::ui::theme::{self, ACCENT, INK, MUTED, TEXT};
pub use sheets::Sheet;
pub use tools::Tab;

pub const BAR_HEIGHT: f32 = 38.0;
pub const PANEL_WIDTH: f32 = 226.0;
const PADDING: i8 = 8;
const ROW: f32 = 20.0;
const GAP: f32 = 4.0;
const LETTERING: f32 = 12.0;
const FINGERS_PADDING: i8 = 6;
const FINGERS_ROW: f32 = 40.0;
const FINGERS_LETTERING: f32 = 14.0;

/// Gathers the commands of one frame's widgets.
pub struct Panels<'a> {
    commands: Vec<EditorCommand>,
    notices: &'a mut Notices,
    /// Not while a question is open.
    is_enabled: bool,
    is_for_fingers: bool,
    /// Inside the plate that is being filled.
    width: f32,
}

impl Panels<'_> {
    pub fn show(
        ui: &Ui,
        layout: &EditorLayout,
        editor: &Editor,
        notices: &mut Notices,
        is_enabled: bool,
    ) -> Vec<EditorCommand> {
        let is_for_fingers = layout.is_for_fingers();
        let mut panels = Panels { commands: Vec::new(), notices, is_enabled, is_for_fingers, width: 0.0 };
        match layout.sheet_bar {
            Some(_) if !is_enabled => return Vec::new(),
            Some(sheet_bar) => {
                panels.touch_bars(ui, [layout.bar, sheet_bar], editor);
                panels.sheet(ui, layout.panel, editor);
            }
            None => {
                // The fields come first, so that a number that was being typed is in the level before Save is obeyed.
                panels.side(ui, layout.panel, editor);
                panels.bar(ui, layout.bar, editor);
            }
        }
        panels.strip(ui, layout.strip, editor);
        panels.commands
    }

    fn bar(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let document = &editor.open_level.document;
        self.plate(ui, "editor bar", Align2::LEFT_TOP, place, |panels, ui| {
            ui.horizontal(|ui| {
                panels.button(ui, plain("Back"), "Leave the editor", EditorCommand::Leave);
                panels.button(ui, plain("Open"), "Start a new level, or open another", EditorCommand::Open);
                panels.button(ui, plain("Save"), "Save the level", EditorCommand::Save);
                panels.button(ui, plain("Save as"), "Save it under another name", EditorCommand::SaveAs);
                panels.button(
                    ui,
                    plain("Share"),
                    "Copy the level, to paste to a friend",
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
                    show_name(ui, room, editor);
                });
            });
        });
    }

    fn side(&mut self, ui: &Ui, place: Rect, editor: &Editor) {
        let document = &editor.open_level.document;
        self.plate(ui, "editor panel", Align2::LEFT_TOP, place, |panels, ui| {
            ui.spacing_mut().button_padding.x = 2.0;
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
        if self.is_for_fingers {
            let button = Button::new(RichText::new(words).size(12.5).color(color)).wrap().frame(false);
            return self.button(ui, button.min_size(vec2(0.0, FINGERS_ROW)), tip, command);
        }
        let label = egui::Label::new(RichText::new(words).size(11.5).color(color)).wrap().sense(Sense::CLICK);
        self.offer(ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand), tip, command);
    }

    fn offer(&mut self, response: Response, tip: &str, command: EditorCommand) {
        let tip = command
            .shortcut()
            .filter(|_| !self.is_for_fingers)
            .map_or(tip.to_owned(), |keys| format!("{tip}   [{keys}]"));
        if response.on_hover_text(tip).clicked() {
            self.commands.push(command);
        }
    }

    /// It is as wide as `place`, and hangs from or stands on this `corner` of it.
    fn plate(
        &mut self,
        ui: &Ui,
        name: &str,
        corner: Align2,
        place: Rect,
        contents: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let area =
            egui::Area::new(egui::Id::unique(name)).pivot(corner).fixed_pos(corner.pos_in_rect(&place));
        area.constrain(false).fade_in(false).enabled(self.is_enabled).show(ui.ctx(), |ui| {
            let padding = if self.is_for_fingers { FINGERS_PADDING } else { PADDING };
            let frame = theme::panel_frame().corner_radius(theme::CORNER).inner_margin(padding);
            frame.show(ui, |ui| {
                self.width = place.width() - frame.total_margin().sum().x;
                ui.set_width(self.width);
                for style in [egui::TextStyle::Body, egui::TextStyle::Button] {
                    ui.style_mut().text_styles.insert(style, ui::font(self.lettering()));
                }
                let spacing = ui.spacing_mut();
                spacing.item_spacing = vec2(GAP, GAP);
                spacing.button_padding = vec2(if self.is_for_fingers { 2.0 } else { 7.0 }, 2.0);
                spacing.interact_size.y = self.row();
                contents(self, ui);
            });
        });
    }

    fn row(&self) -> f32 {
        if self.is_for_fingers { FINGERS_ROW } else { ROW }
    }

    fn lettering(&self) -> f32 {
        if self.is_for_fingers { FINGERS_LETTERING } else { LETTERING }
    }

    /// The size of each of so many widgets side by side on the plate.
    fn cell(&self, count: usize) -> Vec2 {
        vec2((self.width + GAP) / count as f32 - GAP, self.row())
    }

    fn caption(&self, ui: &mut Ui, words: &str, width: f32) {
        let room = ui.allocate_space(vec2(width, self.row())).1;
        ui::text(ui.painter(), room.left_center(), Align2::LEFT_CENTER, words, 11.5, MUTED);
    }
}

/// The level's, with a dot if it has changes that are not saved.
fn show_name(ui: &Ui, room: Rect, Editor { open_level, .. }: &Editor) {
    let center = room.center();
    let width = room.width() - 12.0;
    let name =
        ui::fitted_text(ui.painter(), center, Align2::CENTER_CENTER, &open_level.name, 16.0, TEXT, width);
    if open_level.is_unsaved() {
        ui.painter().circle_filled(name.right_center() + vec2(9.0, 0.0), 3.5, ACCENT);
    }
}

fn plain(label: &str) -> Button<'static> {
    lit(label, false)
}

fn lit(label: &str, is_lit: bool) -> Button<'static> {
    let text = RichText::new(label).color(if is_lit { INK } else { TEXT });
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0);
    if is_lit { button.fill(ACCENT) } else { button }
}
