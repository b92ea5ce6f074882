//! A number for each texel of the field or of a stretch of it, seen from above,
//! with the few operations that baking the light needs.

use std::ops::Range;

use glam::{DVec2, UVec2};

use crate::ground::{FIELD, Stretch};

#[derive(Clone)]
pub struct TexelGrid {
    pub columns: usize,
    pub rows: usize,
    /// How many rows of the field come before its own.
    pub first_row: usize,
    /// The side of a texel, in units.
    pub texel: f64,
    /// Row by row, from the start of the course.
    pub values: Vec<f32>,
}

impl TexelGrid {
    pub fn new(texel: f64, value: f32) -> Self {
        Self::of_rows(Self::rows_of(Stretch::WHOLE, texel), texel, value)
    }

    pub fn of_rows(rows: Range<usize>, texel: f64, value: f32) -> Self {
        let columns = (2.0 * FIELD.x / texel).round() as usize;
        Self {
            columns,
            rows: rows.len(),
            first_row: rows.start,
            texel,
            values: vec![value; columns * rows.len()],
        }
    }

    /// The rows of the field that a stretch covers.
    pub fn rows_of(stretch: Stretch, texel: f64) -> Range<usize> {
        let row = |y: f64| ((y.clamp(-FIELD.y, FIELD.y) + FIELD.y) / texel).round() as usize;
        row(stretch.near)..row(stretch.far)
    }

    /// Another over the same ground.
    pub fn alike(&self, value: f32) -> Self {
        Self { values: vec![value; self.values.len()], ..*self }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.columns as u32, self.rows as u32)
    }

    /// Left for right, and the start for the finish, as asked.
    pub fn mirrored(mut self, columns: bool, rows: bool) -> Self {
        if rows {
            self.values.reverse();
        }
        if columns != rows {
            self.values.chunks_mut(self.columns).for_each(<[f32]>::reverse);
        }
        self
    }

    pub fn center(&self, index: usize) -> DVec2 {
        self.place(index % self.columns, index / self.columns)
    }

    fn place(&self, column: usize, row: usize) -> DVec2 {
        (DVec2::new(column as f64, (self.first_row + row) as f64) + 0.5) * self.texel - FIELD
    }

    /// The texels that share a side with this one.
    pub fn neighbors(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let column = index % self.columns;
        let row = index / self.columns;
        let sides = [
            (column > 0, index.wrapping_sub(1)),
            (column + 1 < self.columns, index + 1),
            (row > 0, index.wrapping_sub(self.columns)),
            (row + 1 < self.rows, index + self.columns),
        ];
        sides.into_iter().filter_map(|(exists, neighbor)| exists.then_some(neighbor))
    }

    /// Offers each texel in the square around `center` its offset from there.
    pub fn stamp(&mut self, center: DVec2, reach: f64, mut change: impl FnMut(&mut f32, DVec2)) {
        let span = |axis: usize, first: usize, count: usize| -> Range<usize> {
            let index =
                |at: f64| (((at + FIELD[axis]) / self.texel + 0.5) as usize).saturating_sub(first).min(count);
            index(center[axis] - reach)..index(center[axis] + reach)
        };
        let columns = span(0, 0, self.columns);
        let rows = span(1, self.first_row, self.rows);
        for row in rows {
            let mut offset = self.place(columns.start, row) - center;
            for value in &mut self.values[row * self.columns..][columns.clone()] {
                change(value, offset);
                offset.x += self.texel;
            }
        }
    }

    /// A box blur that reaches this many units each way, or no blur if that is under half a texel.
    pub fn blurred(mut self, reach: f64) -> Self {
        let radius = (reach / self.texel).round() as usize;
        let mut across = vec![0.0; self.values.len()];
        for (line, out) in self.values.chunks(self.columns).zip(across.chunks_mut(self.columns)) {
            slide_mean(line, out, 1, radius);
        }
        slide_mean(&across, &mut self.values, self.columns, radius);
        self
    }
}

/// The running mean of items that are `width` values each. The first and the last repeat beyond the ends.
fn slide_mean(values: &[f32], out: &mut [f32], width: usize, radius: usize) {
    let last = values.len() / width - 1;
    let item = |index: usize| &values[index.min(last) * width..][..width];
    let mut sums = vec![0.0; width];
    for index in 0..=2 * radius {
        sums.iter_mut().zip(item(index.saturating_sub(radius))).for_each(|(sum, value)| *sum += value);
    }
    let share = 1.0 / (2 * radius + 1) as f32;
    for (index, out) in out.chunks_mut(width).enumerate() {
        let changes = item(index + radius + 1).iter().zip(item(index.saturating_sub(radius)));
        for ((out, sum), (entering, leaving)) in out.iter_mut().zip(&mut sums).zip(changes) {
            *out = *sum * share;
            *sum += entering - leaving;
        }
    }
}
