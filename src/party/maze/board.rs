//! The tiles, their sliding and the passages between them. The board is a set of cells for each direction,
//! one bit a cell, so a push is a few shifts and a search floods every passage at once.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::tile::{Direction, MazeTile};
use crate::base::dice::Dice;

/// Bits from one row to the next: the widest board's side.
const STRIDE: i8 = 11;
const FIRST_ROW: u128 = (1 << STRIDE) - 1;
const FIRST_COLUMN: u128 = ((1 << (STRIDE * STRIDE)) - 1) / FIRST_ROW;

/// The loose tiles are dealt round and round from one of these.
const USUAL_MIX: [MazeTile; 3] = [MazeTile::CORNER, MazeTile::STRAIGHT, MazeTile::CROSSING];
const CORNER_MIX: [MazeTile; 6] = [
    MazeTile::CORNER,
    MazeTile::CORNER,
    MazeTile::STRAIGHT,
    MazeTile::CORNER,
    MazeTile::CORNER,
    MazeTile::CROSSING,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MazeCell {
    pub column: i8,
    pub row: i8,
}

impl MazeCell {
    /// It may be off the board.
    pub fn toward(self, way: Direction) -> Self {
        let (columns, rows) = way.offset();
        Self { column: self.column + columns, row: self.row + rows }
    }

    /// In steps, were there no walls.
    pub fn distance(self, other: Self) -> u8 {
        self.column.abs_diff(other.column) + self.row.abs_diff(other.row)
    }

    pub fn is_fixed(self) -> bool {
        self.column % 2 == 0 && self.row % 2 == 0
    }

    pub(super) fn index(self) -> usize {
        (self.row * STRIDE + self.column) as usize
    }

    fn bit(self) -> u128 {
        1 << self.index()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellSet(u128);

impl CellSet {
    pub const CAPACITY: usize = (STRIDE * STRIDE) as usize;

    pub fn contains(self, cell: MazeCell) -> bool {
        self.0 & cell.bit() != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn iter(mut self) -> impl Iterator<Item = MazeCell> {
        std::iter::from_fn(move || {
            let index = self.0.trailing_zeros() as i8;
            self.0 &= self.0.checked_sub(1)?;
            Some(MazeCell { column: index % STRIDE, row: index / STRIDE })
        })
    }
}

/// Where the spare goes in: the row or column, and the way that it slides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrance {
    pub line: i8,
    pub way: Direction,
}

impl Entrance {
    pub fn opposite(self) -> Self {
        Self { way: self.way.opposite(), ..self }
    }

    pub fn moves(self, cell: MazeCell) -> bool {
        self.line == if self.is_column() { cell.column } else { cell.row }
    }

    fn is_column(self) -> bool {
        matches!(self.way, Direction::North | Direction::South)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TilePush {
    pub entrance: Entrance,
    /// The spare, as it has been turned.
    pub tile: MazeTile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    side: i8,
    /// For each direction, the cells that are open to it.
    open: [u128; 4],
    pub spare: MazeTile,
}

impl Board {
    pub(super) fn shuffled(options: Options, dice: &mut Dice) -> Self {
        let mut board = Self { side: options.size as i8, open: [0; 4], spare: MazeTile::CORNER };
        let (fixed, loose): (Vec<MazeCell>, Vec<MazeCell>) = board.cells().partition(|cell| cell.is_fixed());
        let mix: &[MazeTile] = if options.more_corners { &CORNER_MIX } else { &USUAL_MIX };
        let mut tiles: Vec<MazeTile> = mix.iter().copied().cycle().take(loose.len() + 1).collect();
        dice.shuffle(&mut tiles);
        board.spare = tiles[loose.len()];
        for (cell, tile) in loose.into_iter().zip(tiles) {
            board.lay(cell, tile.turned(dice.index(4)));
        }
        for cell in fixed {
            // On the rim, its closed side faces out.
            let outward = Direction::CLOCKWISE.into_iter().position(|way| !board.holds(cell.toward(way)));
            board.lay(cell, MazeTile::CROSSING.turned(outward.unwrap_or_else(|| dice.index(4))));
        }
        board
    }

    /// Whether it could have been dealt for these options.
    pub(super) fn is_sound(&self, options: Options) -> bool {
        if self.side != options.size as i8 {
            return false;
        }
        let all_cells = self.cells().fold(0, |bits, cell| bits | cell.bit());
        self.open.iter().all(|open| open & !all_cells == 0)
            && self.cells().map(|cell| self.tile(cell)).chain([self.spare]).all(MazeTile::is_sound)
    }

    pub fn side(&self) -> i8 {
        self.side
    }

    pub fn holds(&self, cell: MazeCell) -> bool {
        (0..self.side).contains(&cell.column) && (0..self.side).contains(&cell.row)
    }

    pub fn cells(&self) -> impl Iterator<Item = MazeCell> + use<> {
        let side = self.side;
        (0..side).flat_map(move |row| (0..side).map(move |column| MazeCell { column, row }))
    }

    pub fn tile(&self, cell: MazeCell) -> MazeTile {
        MazeTile::open_where(|way| self.open[way as usize] & cell.bit() != 0)
    }

    /// Clockwise from the west end of the north side.
    pub fn entrances(&self) -> impl Iterator<Item = Entrance> + use<> {
        let side = self.side;
        let along = move |(way, is_reversed)| {
            (1..side)
                .step_by(2)
                .map(move |line| Entrance { line: if is_reversed { side - 1 - line } else { line }, way })
        };
        use Direction::*;
        [(South, false), (West, false), (North, true), (East, true)].into_iter().flat_map(along)
    }

    /// Four for each entrance, even where a straight makes them alike in pairs.
    pub fn pushes(&self) -> impl Iterator<Item = TilePush> + use<> {
        let spare = self.spare;
        self.entrances().flat_map(move |entrance| {
            (0..4).map(move |quarters| TilePush { entrance, tile: spare.turned(quarters) })
        })
    }

    /// Where the spare ends up.
    pub fn first_cell(&self, entrance: Entrance) -> MazeCell {
        let end = if matches!(entrance.way, Direction::South | Direction::East) { 0 } else { self.side - 1 };
        if entrance.is_column() {
            MazeCell { column: entrance.line, row: end }
        } else {
            MazeCell { column: end, row: entrance.line }
        }
    }

    pub fn pushed(&self, TilePush { entrance, tile }: TilePush) -> Self {
        let last = self.first_cell(entrance.opposite());
        let line = if entrance.is_column() {
            FIRST_COLUMN << entrance.line
        } else {
            FIRST_ROW << (entrance.line * STRIDE)
        };
        let open = self.open.map(|cells| cells & !line | shifted(cells & line & !last.bit(), entrance.way));
        let mut board = Self { side: self.side, open, spare: self.tile(last) };
        board.lay(self.first_cell(entrance), tile);
        board
    }

    /// Where a push takes what stands on a cell. What falls off comes back on the opposite side.
    pub fn carried(&self, cell: MazeCell, entrance: Entrance) -> MazeCell {
        match cell.toward(entrance.way) {
            _ if !entrance.moves(cell) => cell,
            next if self.holds(next) => next,
            _ => self.first_cell(entrance),
        }
    }

    /// The neighbour that way, if a passage leads there.
    pub fn through(&self, cell: MazeCell, way: Direction) -> Option<MazeCell> {
        let next = cell.toward(way);
        (self.holds(next) && self.tile(cell).is_open(way) && self.tile(next).is_open(way.opposite()))
            .then_some(next)
    }

    pub fn reachable(&self, from: MazeCell) -> CellSet {
        CellSet(self.floods(from).last().unwrap_or(from.bit()))
    }

    /// The shortest walk, if there is one.
    pub fn route(&self, from: MazeCell, to: MazeCell) -> Option<Vec<Direction>> {
        let floods: Vec<u128> = self.floods(to).collect();
        let length = floods.iter().position(|&flood| CellSet(flood).contains(from))?;
        let mut here = from;
        let step_into = |&nearer: &u128| {
            let leads_there =
                |&way: &_| self.through(here, way).is_some_and(|next| CellSet(nearer).contains(next));
            let way = Direction::CLOCKWISE.into_iter().find(leads_there)?;
            here = here.toward(way);
            Some(way)
        };
        floods[..length].iter().rev().map(step_into).collect()
    }

    /// The cells within 0, 1, 2 and more steps, for as long as they grow.
    fn floods(&self, from: MazeCell) -> impl Iterator<Item = u128> {
        let [north, east, south, west] = self.open;
        let eastward = east & (west & !FIRST_COLUMN) >> 1;
        let southward = south & north >> STRIDE;
        std::iter::successors(Some(from.bit()), move |&flood| {
            let sideways = (flood & eastward) << 1 | flood >> 1 & eastward;
            let lengthways = (flood & southward) << STRIDE | flood >> STRIDE & southward;
            Some(flood | sideways | lengthways).filter(|&grown| grown != flood)
        })
    }

    /// The cell is empty.
    fn lay(&mut self, cell: MazeCell, tile: MazeTile) {
        for way in Direction::CLOCKWISE.into_iter().filter(|&way| tile.is_open(way)) {
            self.open[way as usize] |= cell.bit();
        }
    }
}

fn shifted(cells: u128, way: Direction) -> u128 {
    match way {
        Direction::North => cells >> STRIDE,
        Direction::East => cells << 1,
        Direction::South => cells << STRIDE,
        Direction::West => cells >> 1,
    }
}
