//! Cells, the eight directions, and a rectangle that holds something for each cell.
//! x is the column and y the row, from the top left: east is +x and north is −y.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A place, or the way from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MapCell {
    pub x: i32,
    pub y: i32,
}

impl MapCell {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> i32 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> i32 {
        self.x * other.y - self.y * other.x
    }

    pub fn distance_squared(self, other: Self) -> i32 {
        (self - other).dot(self - other)
    }

    /// By a side or by a corner.
    pub fn touches(self, other: Self) -> bool {
        self.distance_squared(other) <= 2
    }

    /// The four cells that a step leads to.
    pub fn neighbors(self) -> [Self; 4] {
        Facing::STRAIGHT.map(|facing| self + facing.offset())
    }
}

impl Add for MapCell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for MapCell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for MapCell {
    type Output = Self;

    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Facing {
    /// Clockwise.
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];
    pub const STRAIGHT: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn offset(self) -> MapCell {
        let (x, y) = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize];
        MapCell::new(x, y)
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }

    /// By eighths of a turn, clockwise.
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// The direction nearest to that from one cell to another.
    pub fn toward(from: MapCell, to: MapCell) -> Self {
        let way = to - from;
        // 12/29 is the tangent of a sixteenth of a turn.
        let sign = |own: i32, other: i32| if 29 * own.abs() > 12 * other.abs() { own.signum() } else { 0 };
        let offset = MapCell::new(sign(way.x, way.y), sign(way.y, way.x));
        Self::ALL.into_iter().find(|facing| facing.offset() == offset).unwrap_or(Self::North)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedGrid<T>")]
pub struct Grid<T> {
    size: MapCell,
    values: Vec<T>,
}

#[derive(Deserialize)]
struct UncheckedGrid<T> {
    size: MapCell,
    values: Vec<T>,
}

impl<T> TryFrom<UncheckedGrid<T>> for Grid<T> {
    type Error = &'static str;

    fn try_from(UncheckedGrid { size, values }: UncheckedGrid<T>) -> Result<Self, Self::Error> {
        let cells = size.x.checked_mul(size.y).filter(|_| size.x > 0 && size.y > 0);
        let is_filled = cells.is_some_and(|cells| cells as usize == values.len());
        is_filled.then_some(Self { size, values }).ok_or("a grid's values do not fill its rows and columns")
    }
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: MapCell, value: T) -> Self {
        Self { size, values: vec![value; (size.x * size.y) as usize] }
    }

    /// `values` are whole rows, from the top.
    pub fn from_rows(width: usize, values: Vec<T>) -> Self {
        Self { size: MapCell::new(width as i32, (values.len() / width) as i32), values }
    }

    /// Columns and rows.
    pub fn size(&self) -> MapCell {
        self.size
    }

    pub fn contains(&self, cell: MapCell) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }

    /// Where a cell is among [`Self::values`], or how far a way leads among them.
    pub fn index(&self, cell: MapCell) -> i32 {
        cell.y * self.size.x + cell.x
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.size.x as usize)
    }

    pub fn get(&self, cell: MapCell) -> Option<T> {
        self.contains(cell).then(|| self.values[self.index(cell) as usize])
    }

    /// Does nothing beyond the edges.
    pub fn set(&mut self, cell: MapCell, value: T) {
        if self.contains(cell) {
            let index = self.index(cell) as usize;
            self.values[index] = value;
        }
    }

    /// Row by row.
    pub fn cells(&self) -> impl Iterator<Item = MapCell> + use<T> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| MapCell::new(x, y)))
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Grid<U> {
        Grid { size: self.size, values: self.values.iter().copied().map(convert).collect() }
    }
}
