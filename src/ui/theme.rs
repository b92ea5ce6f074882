//! The colours, the typeface and the scale of everything that is drawn over the scene.
//! egui's stock widgets are dressed to match.

use std::sync::Arc;

use egui::{Color32, FontData, FontFamily, FontId, Stroke, TextStyle, Vec2};

use super::canvas::Canvas;

pub const INK: Color32 = Color32::from_rgb(16, 14, 40);
pub const PANEL: Color32 = Color32::from_rgba_premultiplied(17, 15, 42, 226);
pub const RAISED: Color32 = Color32::from_rgb(54, 50, 104);
pub const TEXT: Color32 = Color32::from_rgb(248, 246, 255);
pub const MUTED: Color32 = Color32::from_rgb(176, 172, 212);
pub const ACCENT: Color32 = Color32::from_rgb(255, 204, 64);
pub const GOOD: Color32 = Color32::from_rgb(108, 232, 156);
pub const DANGER: Color32 = Color32::from_rgb(255, 116, 108);
pub const EDGE: Stroke = Stroke { width: 1.0, color: Color32::from_rgba_premultiplied(84, 80, 130, 235) };
pub const CORNER: u8 = 12;
/// From the window's edge to what is drawn along it.
pub const MARGIN: f32 = 14.0;

pub const CANVAS: Vec2 = Canvas::Full.size();

pub const TYPEFACE: &[u8] = include_bytes!("../../assets/marble.ttf");

pub fn panel_frame() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(EDGE).corner_radius(CORNER + 4).inner_margin(16)
}

pub fn context() -> egui::Context {
    let context = egui::Context::default();
    let mut fonts = stock_fonts();
    fonts.font_data.insert("Marble".to_owned(), Arc::new(FontData::from_static(TYPEFACE)));
    fonts.families.entry(FontFamily::Proportional).or_default().insert(0, "Marble".to_owned());
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(dress);
    context.options_mut(|options| {
        // A screen runs its game while it draws, so it must not be asked to draw twice.
        options.max_passes = std::num::NonZeroUsize::MIN;
        options.zoom_with_keyboard = false;
    });
    context
}

#[cfg(not(web))]
fn stock_fonts() -> egui::FontDefinitions {
    egui::FontDefinitions::default()
}

/// Only the one for letters that ours lacks. The one of fixed width would be a twenty-fifth of the download.
#[cfg(web)]
fn stock_fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::empty();
    for (name, bytes) in
        [("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT), ("icons", epaint_default_fonts::EGUI_ICONS)]
    {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.values_mut().for_each(|family| family.push(name.to_owned()));
    }
    fonts
}

fn dress(style: &mut egui::Style) {
    for (kind, size) in [
        (TextStyle::Small, 11.0),
        (TextStyle::Body, 14.0),
        (TextStyle::Button, 14.0),
        (TextStyle::Heading, 24.0),
    ] {
        style.text_styles.insert(kind, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = Vec2::new(8.0, 5.0);
    style.spacing.button_padding = Vec2::new(10.0, 4.0);
    let visuals = &mut style.visuals;
    visuals.window_fill = INK;
    visuals.panel_fill = PANEL;
    visuals.extreme_bg_color = Color32::from_rgb(8, 6, 24);
    visuals.window_stroke = EDGE;
    visuals.window_corner_radius = CORNER.into();
    visuals.window_shadow = egui::Shadow::NONE;
    visuals.popup_shadow = egui::Shadow::NONE;
    visuals.selection.bg_fill = Color32::from_rgb(112, 92, 214);
    visuals.selection.stroke = Stroke::new(1.5, ACCENT);
    visuals.text_cursor.stroke = Stroke::new(2.0, ACCENT);
    let widgets = &mut visuals.widgets;
    let lit = Color32::from_rgb(84, 76, 156);
    let looks = [
        (&mut widgets.noninteractive, PANEL, EDGE),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, lit, Stroke::new(1.0, ACCENT)),
        (&mut widgets.active, lit, Stroke::new(1.5, ACCENT)),
        (&mut widgets.open, lit, EDGE),
    ];
    for (look, fill, outline) in looks {
        look.bg_fill = fill;
        look.weak_bg_fill = fill;
        look.bg_stroke = outline;
        look.fg_stroke.color = TEXT;
        look.corner_radius = 7.into();
    }
}
