//! The game's one style, and the widgets that its screens share.
//! Sizes are in points, of which a window always has at least its [`canvas::Canvas`].

pub mod canvas;
pub mod controller;
pub mod form;
mod free_space;
pub mod handheld;
pub mod input;
pub mod keys;
pub mod list;
pub mod logo;
pub mod medal;
pub mod menu;
pub mod notices;
pub mod page;
#[cfg(not(any(offline, web)))]
pub mod qr;
mod scroll;
pub mod theme;
pub mod touch;
pub mod trophy;
pub mod typing;

use std::path::Path;
use std::time::Duration;

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Response, Ui, Vec2, pos2};

use crate::base::names;
use crate::base::problem::RefusedFile;
use crate::platform::clock;
use canvas::{Canvas, SMALLEST_TEXT};
use theme::{CORNER, DANGER, EDGE, INK, MUTED, PANEL, TEXT};

const SPLIT_PICTURE: &str = "split picture";

/// The F2 overlay's, which notices keep clear of.
pub fn performance_layer() -> egui::LayerId {
    egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("performance"))
}

/// The part of the root `ui` that no notch hides, for a screen to lay itself out in. It can still paint beyond.
pub fn safe_area(ui: &mut Ui) -> Ui {
    ui.new_child(egui::UiBuilder::new().max_rect(ui.content_rect()))
}

/// What the scene behind a screen's `ui` fills, notch and all.
pub fn picture(ui: &Ui) -> Rect {
    split_picture(ui).unwrap_or_else(|| ui.max_rect() + ui.input(|input| input.safe_area_insets().0))
}

/// The part of a screen's `ui` that lies over one picture of a split screen. It paints nothing beyond that.
pub fn over_picture(ui: &mut Ui, picture: Rect) -> Ui {
    let tag = egui::UiStackInfo::default().with_tag_value(SPLIT_PICTURE, picture);
    let room = picture.intersect(ui.max_rect());
    let mut part = ui.new_child(egui::UiBuilder::new().max_rect(room).ui_stack_info(tag));
    part.set_clip_rect(picture);
    part
}

/// Of a `ui` that [`over_picture`] has made.
pub fn split_picture(ui: &Ui) -> Option<Rect> {
    ui.stack().tags().get_downcast(SPLIT_PICTURE).copied()
}

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn text(painter: &Painter, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
    painter.text(at, anchor, text, font(size), color)
}

/// As [`text`], cut short with an ellipsis where it is wider than `width`.
pub fn fitted_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    color: Color32,
    width: f32,
) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width);
    let galley = painter.layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    painter.galley(rect.min, galley, color);
    rect
}

/// The largest size up to `size` at which the words are no wider than `width`.
pub fn size_to_fit(painter: &Painter, words: &str, size: f32, width: f32) -> f32 {
    // In steps, so that dragging the window's edge does not make glyphs at every size.
    size.min((2.0 * size * width / keys::width_of(painter, words, size)).floor() / 2.0).max(1.0)
}

/// In the middle of `rect`. Words that are too wide are cut short; on a phone, they shrink first.
pub fn label(painter: &Painter, rect: Rect, words: &str, size: f32, color: Color32) {
    let size = size_on_canvas(painter, words, size, rect.width());
    fitted_text(painter, rect.center(), Align2::CENTER_CENTER, words, size, color, rect.width());
}

/// `size`, or on a phone as much less as it takes to fit `width` and stay legible.
fn size_on_canvas(painter: &Painter, words: &str, size: f32, width: f32) -> f32 {
    if Canvas::of(painter.ctx()).is_phone() {
        size_to_fit(painter, words, size, width - 2.0).max(SMALLEST_TEXT)
    } else {
        size
    }
}

/// Large text straight on the scene, with a dark outline and a shadow to keep it legible on any level.
pub fn headline(painter: &Painter, center: Pos2, words: &str, size: f32, color: Color32) {
    let ink = INK.gamma_multiply(f32::from(color.a()) / 255.0);
    for (x, y) in [(-1.0, -0.8), (1.0, -0.8), (-1.0, 1.8), (1.0, 1.8)] {
        text(
            painter,
            center + Vec2::new(x, y) * (0.6 + size / 36.0),
            Align2::CENTER_CENTER,
            words,
            size,
            ink,
        );
    }
    text(painter, center, Align2::CENTER_CENTER, words, size, color);
}

/// The dark plate behind anything that is to be read.
pub fn plate(painter: &Painter, rect: Rect) {
    painter.add(plate_shape(rect));
}

/// For a plate whose size is known only once its text has been drawn.
pub fn plate_shape(rect: Rect) -> egui::Shape {
    egui::epaint::RectShape::new(rect, CORNER, PANEL, EDGE, egui::StrokeKind::Inside).into()
}

/// Lays out `contents` from the top down, `width` wide, on a plate that fits them.
/// The plate's `anchor` is put at `at`; `name` tells it from other panels.
/// On a phone it is narrowed and moved as far as it must be to stay in the safe area.
pub fn panel<R>(
    ui: &Ui,
    name: &str,
    anchor: Align2,
    at: Pos2,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let canvas = Canvas::of(ui);
    let mut area =
        egui::Area::new(egui::Id::unique(name)).pivot(anchor).fixed_pos(at).constrain(false).fade_in(false);
    if canvas.is_phone() {
        area = area.constrain_to(ui.content_rect().shrink(0.5 * canvas.margin()));
    }
    let shown = area.show(ui.ctx(), |ui| {
        theme::panel_frame().inner_margin(canvas.padding()).show(ui, |ui| {
            ui.set_width(width.min(widest_panel(ui)));
            contents(ui)
        })
    });
    shown.inner.inner
}

/// Within its padding. Only a phone sets a limit.
fn widest_panel(ui: &Ui) -> f32 {
    let canvas = Canvas::of(ui);
    let window = ui.content_rect().width().max(canvas.size().x);
    let edge = canvas.margin() + canvas.padding() + EDGE.width;
    if canvas.is_phone() { window - 2.0 * edge } else { f32::INFINITY }
}

/// Two parts of a tall panel: one under the other or, on a phone that is sideways, side by side.
pub fn in_halves<R>(ui: &mut Ui, first: impl FnOnce(&mut Ui), second: impl FnOnce(&mut Ui) -> R) -> R {
    if Canvas::of(ui) != Canvas::Sideways {
        first(ui);
        return second(ui);
    }
    ui.columns_const(|[left, right]| {
        // A column's own layout would justify its paragraphs.
        let layout = egui::Layout::top_down(egui::Align::LEFT);
        left.with_layout(layout, first);
        right.with_layout(layout, second).inner
    })
}

/// A full-width strip of a panel, to paint in.
pub fn strip(ui: &mut Ui, height: f32) -> Rect {
    ui.allocate_space(Vec2::new(ui.available_width(), height)).1
}

/// One centred line of a panel.
pub fn line(ui: &mut Ui, words: &str, size: f32, color: Color32) {
    let rect = strip(ui, 1.2 * size);
    label(ui.painter(), rect, words, size, color);
}

pub fn paragraph(ui: &mut Ui, words: &str, size: f32, color: Color32) -> Response {
    ui.add(egui::Label::new(egui::RichText::new(words).size(size).color(color)).wrap())
}

/// A field that holds the keyboard, and starts with all its text selected.
pub fn name_field(ui: &mut Ui, typed: &mut String, most_chars: usize) {
    let field = egui::TextEdit::singleline(typed).font(font(19.0)).char_limit(most_chars);
    let mut shown = field.desired_width(f32::INFINITY).margin(6).show(ui);
    if !shown.response.has_focus() {
        shown.response.request_focus();
        shown.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&shown.galley)));
        shown.state.store(ui.ctx(), shown.response.id);
    }
}

/// The file, the line with the fault underlined, and how to mend it, as the terminal shows them.
pub fn refusal(ui: &mut Ui, RefusedFile { file, problem }: &RefusedFile) {
    let place = problem.line().map_or(file.clone(), |line| format!("{file}, line {line}"));
    paragraph(ui, &place, 13.0, MUTED);
    paragraph(ui, &sentence(&problem.message), 16.0, DANGER);
    if let Some(excerpt) = &problem.excerpt {
        let plain = egui::TextFormat::simple(FontId::monospace(14.0), TEXT);
        let faulty =
            egui::TextFormat { color: DANGER, underline: egui::Stroke::new(2.0, DANGER), ..plain.clone() };
        let mut job = egui::text::LayoutJob::default();
        job.append(&excerpt.text[..excerpt.span.start], 0.0, plain.clone());
        job.append(&excerpt.text[excerpt.span.clone()], 0.0, faulty);
        job.append(&excerpt.text[excerpt.span.end..], 0.0, plain);
        quote(ui, job);
    }
    paragraph(ui, &sentence(&problem.help), 14.0, TEXT);
}

pub fn path(ui: &mut Ui, path: &Path) {
    quote(ui, egui::RichText::new(names::shown(path)).size(14.0).color(TEXT));
}

fn quote(ui: &mut Ui, words: impl Into<egui::WidgetText>) {
    egui::Frame::new().fill(INK).stroke(EDGE).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(words).wrap());
    });
}

/// "1 level", "2 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// As 1998-12-31, in UTC.
pub fn date(since_1970: Duration) -> String {
    let mut moment = clock::timestamp(since_1970);
    moment.truncate("1998-12-31".len());
    moment
}

/// A message made for the terminal, with a capital.
pub fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// The point that is these shares of the way across and down a rectangle.
pub fn within(rect: Rect, across: f32, down: f32) -> Pos2 {
    pos2(rect.left() + across * rect.width(), rect.top() + down * rect.height())
}
