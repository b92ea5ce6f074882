//! The bar along the top and the panel down the left.
//! They change nothing themselves: each widget gives a command.

use std::cell::Cell;

use egui::{Align, Align2, Button, Color32, DragValue, Layout, Rect, Response, RichText, Sense, Ui, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::command::EditorCommand;
use super::{Editor, marks, picker};
use crate::level::Bump;
use crate::level::limits::Row;
use crate::level_tools::brush::Brush;
use crate::level_tools::document::{Document, Edit, Part};
use crate::level_tools::finish_check::FinishCheck;
use crate::ui;
use crate::ui::notices::Notices;
use crate::ui::theme::{self, ACCENT, INK, MUTED, TEXT};

pub const BAR_HEIGHT: f32 = 38.0;
pub const PANEL_WIDTH: f32 = 172.0;
const PADDING: i8 = 8;
const ROW: f32 = 22.0;
const GAP: f32 = 4.0;
const CAPTION: f32 = 54.0;
const FULL: f32 = PANEL_WIDTH - 2.0 * PADDING as f32 - 2.0;
const HALF: f32 = (FULL - GAP) / 2.0;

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
            for pair in Brush::ALL.chunks(2) {
                ui.horizontal(|ui| {
                    for &brush in pair {
                        let button = lit(brush.name(), brush == editor.brush).min_size(vec2(HALF, ROW));
                        panels.button(ui, button, "What a click places", EditorCommand::Take(brush));
                    }
                });
            }
            panels.colors(ui, document);
            ui.separator();
            let drive = plain("Test drive").min_size(vec2(FULL, ROW));
            panels.button(
                ui,
                drive,
                "From the start. T drives from the pointer.",
                EditorCommand::DriveFromStart,
            );
            let solve = lit("Can it be finished?", editor.finish_check.is_wanted).min_size(vec2(FULL, ROW));
            panels.button(ui, solve, "Let the computer try, now and after each edit", EditorCommand::Solve);
            panels.finish_check(ui, &editor.finish_check);
            if let Some(lead) = document.lead() {
                ui.separator();
                panels.selection(ui, lead, document.selection().iter().len());
            }
            let findings = &editor.preview.findings;
            let is_selected = |row| matches!(row, Row::Bump(index) if document.selection().contains(index));
            let own = findings.iter().find(|finding| is_selected(finding.row));
            if let Some(finding) = own.or(findings.first()) {
                let message = ui::sentence(&finding.problem.message);
                let help = ui::sentence(&finding.problem.help);
                panels.link(ui, &message, ACCENT, &help, EditorCommand::Show(finding.row));
            }
        });
    }

    fn colors(&mut self, ui: &mut Ui, document: &Document) {
        let level = document.level();
        ui.horizontal(|ui| {
            caption(ui, "Colours");
            let size = vec2((FULL - CAPTION - 3.0 * GAP) / 3.0, ROW - 2.0);
            for (part, color, name) in [
                (Part::Even, level.even, "Even squares"),
                (Part::Odd, level.odd, "Odd squares"),
                (Part::Marble, level.marble, "Marble"),
            ] {
                let picked = picker::swatch(ui, name, color, size);
                self.commands.extend(picked.map(|color| EditorCommand::TryOut(Edit::Paint(part, color))));
            }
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

    fn selection(&mut self, ui: &mut Ui, lead: Bump, count: usize) {
        if count > 1 {
            ui::line(ui, &format!("{count} selected"), 13.0, ACCENT);
        }
        self.number(ui, "X", lead.x, f64::MIN, |x| Edit::MoveTo(DVec2::new(x, lead.y)));
        self.number(ui, "Y", lead.y, f64::MIN, |y| Edit::MoveTo(DVec2::new(lead.x, y)));
        self.number(ui, "Radius", lead.radius, 10.0, Edit::SetRadius);
        self.number(ui, marks::stature_name(&lead), lead.height.abs(), 1.0, Edit::SetHeightOrDepth);
        let rows: [&[(&str, &str, Edit)]; 3] = [
            &[
                ("Duplicate", "Lay a copy further up the course", Edit::Duplicate),
                ("Invert", "Turn hills into holes, and holes into hills", Edit::Invert),
            ],
            &[
                ("Mirror", "Move to the other side of the field", Edit::Mirror),
                ("Twin", "Add a mirror image on the other side", Edit::MirrorCopy),
            ],
            &[("Delete", "Delete the selection", Edit::Delete)],
        ];
        for row in rows {
            ui.horizontal(|ui| {
                for (label, tip, edit) in row {
                    let button = plain(label).min_size(vec2(if row.len() == 1 { FULL } else { HALF }, ROW));
                    self.button(ui, button, tip, EditorCommand::Edit(edit.clone()));
                }
            });
        }
    }

    /// Dragging the field takes it no lower than `least`. Typing is held only to the level's own limits.
    fn number(&mut self, ui: &mut Ui, name: &str, old: f64, least: f64, edit: impl Fn(f64) -> Edit) {
        let mut value = old;
        let is_unreadable = Cell::new(false);
        let field = DragValue::new(&mut value)
            .speed(2.0)
            .update_while_editing(false)
            .min_size(vec2(FULL - CAPTION - GAP, ROW - 2.0))
            .clip_text(true)
            .custom_formatter(|number, _| number.to_string())
            .custom_parser(|text| {
                let number = parse_number(text);
                is_unreadable.set(number.is_none());
                number
            });
        let response = ui.horizontal(|ui| {
            caption(ui, name);
            ui.add(field).accessible_name(name)
        });
        if is_unreadable.get() {
            self.notices.flash("Type a number such as 1200 or 12.5");
        } else if response.inner.dragged() && value != old {
            self.commands.push(EditorCommand::TryOut(edit(value.max(least))));
        } else if value != old {
            self.commands.push(EditorCommand::Edit(edit(value)));
        }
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
                spacing.interact_size.y = ROW - 2.0;
                contents(self, ui);
            });
        });
    }
}

fn plain(label: &str) -> Button<'static> {
    lit(label, false)
}

fn lit(label: &str, is_lit: bool) -> Button<'static> {
    let text = RichText::new(label).size(13.0).color(if is_lit { INK } else { TEXT });
    let button = Button::new((egui::Atom::grow(), text, egui::Atom::grow())).gap(0.0);
    if is_lit { button.fill(ACCENT) } else { button }
}

fn caption(ui: &mut Ui, words: &str) {
    let room = ui.allocate_space(vec2(CAPTION, ROW - 2.0)).1;
    ui::text(ui.painter(), room.left_center(), Align2::LEFT_CENTER, words, 13.0, MUTED);
}

/// Takes a decimal comma, except in `1,200`, where it may as well part the thousands.
fn parse_number(text: &str) -> Option<f64> {
    let text: String = text.replace(['−', '–'], "-").split_whitespace().collect();
    let is_ambiguous = text.split_once(',').is_some_and(|(_, decimals)| decimals.len() == 3);
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

#[cfg(test)]
mod tests {
    use super::parse_number;

    #[test]
    fn numbers_are_read_as_people_type_them_and_never_guessed() {
        let typed = [" −1 200 ", "12,5", "+1e2", "0.1234567890123", "1,200", "nan", "12o", ""];
        let read = [Some(-1200.0), Some(12.5), Some(100.0), Some(0.1234567890123), None, None, None, None];
        assert_eq!(typed.map(parse_number), read);
    }
}
