//! A swatch that opens a colour picker: a bar each for hue, saturation and brightness,
//! and the file's own three numbers for the mouse.

use egui::ecolor::{hsv_from_rgb, rgb_from_hsv};
use egui::{
    Color32, Direction, DragValue, Popup, PopupCloseBehavior, Rect, Sense, Shape, Stroke, Ui, Vec2, pos2,
    vec2,
};

use crate::level::Color;
use crate::ui::theme::{INK, TEXT};
use crate::ui::{self, handheld};

const WIDTH: f32 = 180.0;
const BAR_HEIGHT: f32 = 18.0;
const FINGERS_BAR: Vec2 = vec2(240.0, 36.0);
/// The hues run straight between six corners.
const STRETCHES: u8 = 6;

/// Hue, saturation and brightness of the stored values, each from 0 to 1.
#[derive(Clone, Copy)]
struct Hsv([f32; 3]);

impl Hsv {
    fn of(color: Color) -> Self {
        Self(hsv_from_rgb(color.0.map(|part| f32::from(part) / 255.0)).into())
    }

    fn color(self) -> Color {
        Color(rgb_from_hsv(self.0.into()).map(|part| (part * 255.0).round() as u8))
    }
}

pub fn paint(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// Returns the new colour in a frame that changes it.
pub fn swatch(ui: &mut Ui, name: &str, color: Color, size: Vec2) -> Option<Color> {
    let button = egui::Button::new("").fill(paint(color)).min_size(size).sense(Sense::CLICK);
    let response = ui.add(button).on_hover_text(name);
    let popup =
        Popup::from_toggle_button_response(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let picked = popup.gap(4.0).show(|ui| {
        let is_for_fingers = handheld::is_for_fingers(ui);
        let bar_size = if is_for_fingers { FINGERS_BAR } else { vec2(WIDTH, BAR_HEIGHT) };
        ui.set_width(bar_size.x);
        ui::line(ui, name, 14.0, TEXT);
        // Black and grey have no hue of their own, so the bars remember theirs.
        let remembered = ui.data(|data| data.get_temp::<Hsv>(response.id));
        let mut hsv = remembered.filter(|hsv| hsv.color() == color).unwrap_or(Hsv::of(color));
        let moved = (0..3).filter(|&axis| bar(ui, bar_size, &mut hsv, axis)).count();
        ui.data_mut(|data| data.insert_temp(response.id, hsv));

        let mut picked = if moved > 0 { hsv.color() } else { color };
        if is_for_fingers {
            return picked;
        }
        ui.horizontal(|ui| {
            let size = vec2((WIDTH - 2.0 * ui.spacing().item_spacing.x) / 3.0, BAR_HEIGHT);
            ui.spacing_mut().button_padding.x = 2.0;
            for (part, letter) in picked.0.iter_mut().zip(["R ", "G ", "B "]) {
                ui.add(DragValue::new(part).prefix(letter).min_size(size).update_while_editing(false));
            }
        });
        picked
    });
    picked.map(|shown| shown.inner).filter(|&picked| picked != color)
}

/// Returns whether it is being pressed.
fn bar(ui: &mut Ui, size: Vec2, hsv: &mut Hsv, axis: usize) -> bool {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let pressed = response.interact_pointer_pos();
    if let Some(place) = pressed {
        hsv.0[axis] = ((place.x - rect.left()) / size.x).clamp(0.0, 1.0);
    }
    let at = |share: f32| {
        let mut sample = if axis == 0 { Hsv([0.0, 0.8, 1.0]) } else { *hsv };
        sample.0[axis] = share;
        paint(sample.color())
    };
    for stretch in 0..STRETCHES {
        let [from, to] = [stretch, stretch + 1].map(|end| f32::from(end) / f32::from(STRETCHES));
        let piece = Rect::from_min_max(ui::within(rect, from, 0.15), ui::within(rect, to, 0.85));
        ui.painter().add(Shape::gradient_rect(piece, Direction::LeftToRight, [at(from), at(to)]));
    }
    let knob = pos2(rect.left() + hsv.0[axis] * size.x, rect.center().y);
    ui.painter().circle(knob, 7.0, TEXT, Stroke::new(1.0, INK));
    ui.painter().circle_filled(knob, 4.5, at(hsv.0[axis]));
    pressed.is_some()
}
