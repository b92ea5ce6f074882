//! The random patterns that materials are made from. A place runs from 0 to 1 each way, and all repeats after that.

use glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use crate::base::dice::Dice;

/// Four chances from 0 to 1 in each of its squares.
pub struct Lattice {
    count: IVec2,
    /// With a rim of one square all round, which repeats the far side.
    chances: Vec<Vec4>,
}

/// The nearest of a scatter of points, one to a square.
pub struct Pebble {
    /// Both in squares: from the point, and about how far it is to the next one's ground.
    pub distance: f32,
    pub to_edge: f32,
    pub chance: Vec4,
}

impl Lattice {
    pub fn new(columns: i32, rows: i32) -> Self {
        let mut dice = Dice::new(columns as u64, rows as u64);
        let inner =
            Vec::from_iter((0..columns * rows).map(|_| Vec4::from([(); 4].map(|()| dice.share() as f32))));
        let squares = (-1..=rows).flat_map(|y| (-1..=columns).map(move |x| (x, y)));
        let chances =
            squares.map(|(x, y)| inner[(y.rem_euclid(rows) * columns + x.rem_euclid(columns)) as usize]);
        Self { count: IVec2::new(columns, rows), chances: chances.collect() }
    }

    /// Of a square up to one beyond the edge.
    pub fn chance(&self, square: IVec2) -> Vec4 {
        self.chances[((square.y + 1) * (self.count.x + 2) + square.x + 1) as usize]
    }

    /// The square that a place is in, and where in that.
    fn locate(&self, place: Vec2) -> (IVec2, Vec2) {
        let scaled = place * self.count.as_vec2();
        let square = scaled.as_ivec2().min(self.count - 1);
        (square, scaled - square.as_vec2())
    }

    /// Four smooth noises from 0 to 1.
    pub fn noises(&self, place: Vec2) -> Vec4 {
        let (square, within) = self.locate(place);
        let share = within * within * (3.0 - 2.0 * within);
        let row = |start: IVec2| self.chance(start).lerp(self.chance(start + IVec2::X), share.x);
        row(square).lerp(row(square + IVec2::Y), share.y)
    }

    pub fn pebble(&self, place: Vec2) -> Pebble {
        let (square, within) = self.locate(place);
        let mut nearest = f32::MAX;
        let mut second = f32::MAX;
        let mut chance = Vec4::ZERO;
        for index in 0..9 {
            let step = IVec2::new(index % 3 - 1, index / 3 - 1);
            let other = self.chance(square + step);
            let squared = within.distance_squared(step.as_vec2() + 0.15 + 0.7 * other.xy());
            second = second.min(squared.max(nearest));
            if squared < nearest {
                nearest = squared;
                chance = other;
            }
        }
        Pebble { distance: nearest.sqrt(), to_edge: 0.5 * (second.sqrt() - nearest.sqrt()), chance }
    }
}

/// 0 up to `start` and 1 from `end`. Either may be the greater.
pub fn ease(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
