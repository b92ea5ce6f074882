//! The markings on every course: the start line, the distance to go, and the word before the finish.
//! They are blurred, so that the shader can cut a sharp edge and an outline from them at any size.

use ab_glyph::{Font, FontRef, PxScale, ScaleFont, point};
use glam::DVec2;

use super::grid::TexelGrid;
use crate::ground::FIELD;

/// The blur reaches this many units each side of an edge.
pub const RANGE: f32 = 6.0;
const USUAL_START_LINE: f64 = -5840.0;
/// The line is this many units ahead of a start that the level names.
const LINE_AHEAD: f64 = 60.0;
/// The word after it keeps this many units from the field's sides.
const WORD_MARGIN: f64 = 260.0;
const MARK_SPACING: f64 = 1000.0;
/// Lettering is drawn this much longer than wide, as on a road, because it is seen at a slant.
const STRETCH: f32 = 1.6;

pub fn lettering(texel: f64, start: Option<DVec2>) -> TexelGrid {
    let mut paint = TexelGrid::new(texel, 0.0);
    let font = FontRef::try_from_slice(include_bytes!("../../../assets/marble.ttf")).expect("our own font");
    let line = start.map_or(USUAL_START_LINE, |start| start.y + LINE_AHEAD);
    let middle = start.map_or(0.0, |start| start.x.clamp(WORD_MARGIN - FIELD.x, FIELD.x - WORD_MARGIN));
    stroke(&mut paint, line, 0.0, 8.0);
    write(&mut paint, &font, "START", DVec2::new(middle, line + 45.0), 130.0);
    write(&mut paint, &font, "FINISH", DVec2::new(0.0, FIELD.y - 260.0), 190.0);
    for to_go in 1..(2.0 * FIELD.y / MARK_SPACING) as u32 {
        let y = FIELD.y - f64::from(to_go) * MARK_SPACING;
        stroke(&mut paint, y, FIELD.x - 190.0, 8.0);
        for side in [-1.0, 1.0] {
            write(
                &mut paint,
                &font,
                &to_go.to_string(),
                DVec2::new(side * (FIELD.x - 110.0), y + 30.0),
                120.0,
            );
        }
    }
    paint.blurred(4.0)
}

/// A line across the course, from each edge to `gap` from the middle.
fn stroke(paint: &mut TexelGrid, y: f64, gap: f64, half_width: f64) {
    paint.stamp(DVec2::new(0.0, y), FIELD.x, |value, offset| {
        if offset.y.abs() < half_width && offset.x.abs() >= gap {
            *value = 1.0;
        }
    });
}

/// `foot` is the middle of the baseline and `size` the font's, in units.
fn write(paint: &mut TexelGrid, font: &FontRef, text: &str, foot: DVec2, size: f32) {
    let texels = size / paint.texel as f32;
    let font = font.as_scaled(PxScale { x: texels, y: texels * STRETCH });
    let origin = ((foot + FIELD) / paint.texel).as_vec2();
    let advance = |letter: char| font.h_advance(font.glyph_id(letter));
    let mut pen = origin.x - 0.5 * text.chars().map(advance).sum::<f32>();
    for letter in text.chars() {
        let glyph = font.glyph_id(letter).with_scale_and_position(font.scale, point(pen, 0.0));
        pen += advance(letter);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|right, down, cover| {
            let column = (corner.x + right as f32) as usize;
            let row = (origin.y - corner.y - down as f32) as usize;
            if let Some(value) = paint.values.get_mut(row * paint.columns + column) {
                *value = value.max(cover.min(1.0));
            }
        });
    }
}
