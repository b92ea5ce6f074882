//! A level's map on one sheet: the course cut into strips that stand side by side,
//! with coordinates, the start and the finish, a legend and, on request, the line of a run.

pub mod canvas;
mod legend;

use glam::{DVec2, UVec2, Vec3Swizzles};

use super::relief::{self, PIT, RING, Region};
use crate::ground::{FIELD, on_field};
use crate::level::{Color, Level, Motion, Mover};
use crate::race::Course;
use crate::race::solver::{Run, TrailPoint};
use canvas::{Align, Canvas, TextStyle};

const STRIPS: u32 = 4;
/// In units; the other lengths are in pixels.
const STRIP_LENGTH: f64 = 2.0 * FIELD.y / STRIPS as f64;
const STRIP: UVec2 = UVec2::new(420, 900);
/// Left of each strip, for its y coordinates.
const GUTTER: u32 = 84;
const HEADER: u32 = 124;
const FOOTER: u32 = 108;
const MARGIN: f64 = 40.0;
pub const SIZE: UVec2 = UVec2::new(STRIPS * (GUTTER + STRIP.x) + MARGIN as u32, HEADER + STRIP.y + FOOTER);

const PAPER: Color = Color([27, 30, 42]);
const INK: Color = Color([240, 240, 246]);
const FAINT_INK: Color = Color([158, 164, 186]);
const ROLLING: Color = Color([255, 214, 64]);
const FLYING: Color = Color([80, 226, 255]);
const LABEL: TextStyle = TextStyle { size: 19.0, color: FAINT_INK, align: Align::Center };

/// RGBA bytes of a picture of [`SIZE`], top row first.
pub fn draw(name: &str, level: &Level, course: &Course, run: Option<&Run>) -> Vec<u8> {
    let mut canvas = Canvas::new(SIZE, PAPER);
    let strips: Vec<Strip> = (0..STRIPS).map(Strip::new).collect();
    for strip in &strips {
        canvas.paste(strip.corner, STRIP, &relief::draw(level, &course.ground_at(0.0), strip.region));
        strip.draw_axes(&mut canvas);
    }
    strips[strips.len() - 1].draw_finish(&mut canvas);
    if let Some(run) = run {
        strips.iter().for_each(|strip| strip.draw_run(&mut canvas, run));
    }
    let strip_at = |at: DVec2| &strips[(((at.y + FIELD.y) / STRIP_LENGTH) as usize).min(strips.len() - 1)];
    for mover in level.movers().filter(|mover| on_field(mover.bump.center())) {
        strip_at(mover.bump.center()).draw_mover(&mut canvas, mover);
    }
    for (number, ring) in (1..).zip(course.rings()) {
        let at = ring.center.clamp(-FIELD, FIELD);
        draw_ring_number(&mut canvas, strip_at(at).place(at), number);
    }
    let start = course.start().position.xy();
    strip_at(start).draw_start(&mut canvas, start, level.marble);
    draw_heading(&mut canvas, name, level, run);
    legend::draw(&mut canvas, level, run.is_some());
    canvas.into_bytes()
}

struct Strip {
    corner: DVec2,
    region: Region,
}

impl Strip {
    fn new(index: u32) -> Self {
        let center = DVec2::new(0.0, (f64::from(index) + 0.5) * STRIP_LENGTH - FIELD.y);
        Self {
            corner: UVec2::new(GUTTER + index * (GUTTER + STRIP.x), HEADER).as_dvec2(),
            region: Region { center, units_per_pixel: STRIP_LENGTH / f64::from(STRIP.y), size: STRIP },
        }
    }

    fn place(&self, at: DVec2) -> DVec2 {
        self.corner + self.region.to_pixel(at)
    }

    /// With a little to spare, so that a line runs right up to the strip's ends.
    fn holds(&self, at: DVec2) -> bool {
        (at.y - self.region.center.y).abs() <= 0.5 * STRIP_LENGTH + 8.0
    }

    fn draw_axes(&self, canvas: &mut Canvas) {
        let bottom = self.region.center.y - 0.5 * STRIP_LENGTH;
        for y in (0..=STRIP_LENGTH as i32).step_by(100).map(|above| bottom + f64::from(above)) {
            let at = self.place(DVec2::new(-FIELD.x, y));
            let is_named = y % 500.0 == 0.0;
            canvas.line(&[at, at - DVec2::X * if is_named { 8.0 } else { 3.0 }], 1.0, FAINT_INK);
            if is_named {
                canvas.text(&y.to_string(), at - DVec2::X * 12.0, TextStyle { align: Align::Right, ..LABEL });
            }
        }
        for x in (-FIELD.x as i32..=FIELD.x as i32).step_by(100) {
            let at = self.place(DVec2::new(x.into(), bottom));
            let is_named = x % 300 == 0;
            canvas.line(&[at, at + DVec2::Y * if is_named { 8.0 } else { 3.0 }], 1.0, FAINT_INK);
            if is_named {
                canvas.text(&x.to_string(), at + DVec2::Y * 21.0, LABEL);
            }
        }
    }

    fn draw_start(&self, canvas: &mut Canvas, start: DVec2, marble: Color) {
        let at = self.place(start);
        for (radius, color) in [(11.0, PIT), (9.0, INK), (7.0, marble)] {
            canvas.disc(at, radius, color);
        }
        let label = at + DVec2::X * if start.x > 0.5 * FIELD.x { -51.0 } else { 51.0 };
        canvas.rectangle(label - DVec2::new(35.0, 11.0), DVec2::new(70.0, 22.0), PAPER);
        canvas.text("START", label, TextStyle { color: INK, ..LABEL });
    }

    /// An arrow from where a slide starts, the way it first goes; and any mover's period.
    fn draw_mover(&self, canvas: &mut Canvas, mover: &Mover) {
        if let Motion::Slide { .. } = mover.motion {
            let center = self.place(mover.bump_at(0.0).center());
            let way = (self.place(mover.bump_at(0.01 * mover.period).center()) - center).normalize_or_zero();
            let from = center + way * 20.0;
            let tip = center + way * 44.0;
            let barb = |side: f64| tip - way * 8.0 + way.perp() * side;
            let is_in_strip =
                self.holds(mover.bump_at(0.0).center()) && on_field(mover.bump_at(0.0).center());
            for (width, color) in [(5.5, PIT), (2.5, INK)].into_iter().filter(|_| is_in_strip) {
                canvas.line(&[from, tip, barb(6.0), tip, barb(-6.0)], width, color);
            }
        }
        let at = self.place(mover.bump.center());
        let label = format!("{} s", (mover.period * 100.0).round() / 100.0);
        let width = 9.0 * label.len() as f64 + 4.0;
        canvas.rectangle(at - DVec2::new(0.5 * width, 9.0), DVec2::new(width, 18.0), PAPER);
        canvas.text(&label, at, TextStyle { size: 16.0, color: INK, ..LABEL });
    }

    fn draw_finish(&self, canvas: &mut Canvas) {
        const CHECK: u32 = 10;
        for (column, row) in (0..STRIP.x / CHECK).flat_map(|column| [(column, 1), (column, 2)]) {
            let corner = self.corner + DVec2::new(column.into(), -f64::from(row)) * f64::from(CHECK);
            canvas.rectangle(
                corner,
                DVec2::splat(CHECK.into()),
                if (column + row) % 2 == 0 { INK } else { PIT },
            );
        }
        let above = self.place(DVec2::new(0.0, FIELD.y)) - DVec2::Y * 34.0;
        canvas.text("FINISH", above, TextStyle { color: INK, ..LABEL });
    }

    fn draw_run(&self, canvas: &mut Canvas, run: &Run) {
        let place = |point: &TrailPoint| self.place(point.position.xy());
        let holds = |point: &TrailPoint| self.holds(point.position.xy());
        let is_joined = |a: &TrailPoint, b: &TrailPoint| a.falls == b.falls && holds(a) && holds(b);
        for stretch in run.trail.chunk_by(is_joined) {
            let points: Vec<DVec2> = stretch.iter().map(place).collect();
            canvas.line(&points, 5.5, PIT);
            canvas.line(&points, 3.0, ROLLING);
            for flight in stretch.split(|point| !point.is_airborne) {
                canvas.line(&Vec::from_iter(flight.iter().map(place)), 3.0, FLYING);
            }
        }
        for [before, after] in run.trail.array_windows().filter(|[before, _]| holds(before)) {
            if after.falls > before.falls {
                draw_cross(canvas, place(before));
            } else if after.clock.floor() > before.clock.floor() {
                draw_second(canvas, place(before), after.clock.floor());
            }
        }
        if let Some(end) = run.trail.last().filter(|end| run.time.is_none() && holds(end)) {
            draw_cross(canvas, place(end));
        }
    }
}

fn draw_ring_number(canvas: &mut Canvas, at: DVec2, number: u32) {
    canvas.rectangle(at - 12.0, DVec2::splat(24.0), PIT);
    canvas.rectangle(at - 10.5, DVec2::splat(21.0), RING);
    canvas.text(&number.to_string(), at, TextStyle { size: 18.0, color: PIT, ..LABEL });
}

fn draw_second(canvas: &mut Canvas, at: DVec2, second: f64) {
    canvas.disc(at, 11.0, ROLLING);
    canvas.disc(at, 9.5, PIT);
    canvas.text(&second.to_string(), at, TextStyle { size: 14.0, color: INK, ..LABEL });
}

fn draw_cross(canvas: &mut Canvas, at: DVec2) {
    for (width, color) in [(7.0, PIT), (3.5, INK)] {
        for arm in [DVec2::new(7.0, 7.0), DVec2::new(7.0, -7.0)] {
            canvas.line(&[at - arm, at + arm], width, color);
        }
    }
}

fn draw_heading(canvas: &mut Canvas, name: &str, level: &Level, run: Option<&Run>) {
    let left = f64::from(GUTTER);
    canvas.text(name, DVec2::new(left, 46.0), TextStyle { size: 52.0, color: INK, align: Align::Left });
    let holes = level.bumps.iter().filter(|bump| bump.height > 0.0).count();
    let mut facts = format!("Hills: {}    Holes: {holes}", level.bumps.len() - holes);
    for (count, name) in [(level.movers().count(), "Moving bumps"), (level.rings().count(), "Rings")] {
        if count > 0 {
            facts += &format!("    {name}: {count}");
        }
    }
    if let Some(run) = run {
        facts += &match run.time {
            Some(time) => format!("    Solver: {time} s    Falls: {}", run.falls),
            None if level.rings().next().is_some() => {
                format!("    The solver found no finish. Rings taken: {}", run.rings_taken())
            }
            None => format!("    The solver got no further than y = {:.0}", run.furthest().y),
        };
    }
    canvas.text(&facts, DVec2::new(left, 90.0), TextStyle { size: 24.0, align: Align::Left, ..LABEL });
}
