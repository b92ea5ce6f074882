//! Chooses a level's parts, lays them out from the start to the finish, and adds a skyline.

use glam::DVec2;

use super::parts::{Part, gravity};
use super::pilot::{Pace, Waypoint};
use super::sketch::{Piece, Sketch, row};
use super::style::Style;
use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::level::{Bump, Color, Extra, Level};
use crate::level_tools::generator::Difficulty;
use crate::race::Course;

/// Units of level ground after the start, and before the finish.
const CALM_START: f64 = 500.0;
const CALM_FINISH: f64 = 100.0;
/// Between two parts lie this many units, and this many more for each by which the line must move sideways.
const GAP: f64 = 120.0;
const GAP_PER_SHIFT: f64 = 1.0;
/// The line ends this many units beyond the finish.
const RUN_OUT: f64 = 400.0;
/// So many places are tried for the skyline's hills, which keep this many units from the line.
const SKYLINE_TRIES: usize = 70;
const SKYLINE_CLEARANCE: f64 = 230.0;
/// A bump of a greater radius than this is ground for the skyline to stand on.
const GROUND_RADIUS: f64 = 1000.0;

pub struct Draft {
    pub level: Level,
    pub line: Vec<Waypoint>,
}

/// A part, which way round it goes, and how far up the course.
struct Placement {
    piece: Piece,
    side: f64,
    y: f64,
}

impl Placement {
    fn exit(&self) -> DVec2 {
        self.piece.exit() * DVec2::new(self.side, 1.0) + DVec2::Y * self.y
    }
}

impl Draft {
    pub fn new(dice: &mut Dice, difficulty: Difficulty, style: Style) -> Self {
        let mut placements = Vec::new();
        while placements.len() < style.fewest_parts() {
            placements = choose_parts(dice, difficulty, style);
        }
        let spare = FIELD.y - CALM_FINISH - placements.last().map_or(0.0, |last| last.exit().y);
        let gaps = placements.len() as f64;
        let mut start = Course::USUAL_START;
        let mut whole = Piece::default();
        if style.lengths().is_some() {
            start.y = (start.y + spare).round();
            whole.extras.push(Extra::Start(start));
        }
        whole.line.push(Waypoint { at: start, pace: Pace::Free, waits: false });
        for (index, Placement { piece, side, y }) in placements.into_iter().enumerate() {
            // With a start of its own the level moves up to the finish. Otherwise its parts move apart.
            let shift = if style.lengths().is_some() { spare } else { spare * index as f64 / gaps };
            whole.append(piece, side, y + shift);
        }
        let beyond_finish = whole.exit().with_y(FIELD.y + RUN_OUT);
        whole.line.push(Waypoint { at: beyond_finish, pace: Pace::Free, waits: false });
        add_skyline(dice, &mut whole, start.y + 2.0 * CALM_START);

        let [even, odd, marble] = dice.pick(&style.palettes()).map(Color);
        let Piece { bumps, extras, line } = whole;
        Self { level: Level { even, odd, marble, bumps, extras, world: Some(style.world()) }, line }
    }
}

pub fn draw(part: Part, dice: &mut Dice, difficulty: Difficulty) -> Piece {
    let mut sketch = Sketch { dice, difficulty, piece: Piece::default() };
    part(&mut sketch);
    sketch.piece
}

/// From the usual start on, as many as fit the level's length, and none twice.
fn choose_parts(dice: &mut Dice, difficulty: Difficulty, style: Style) -> Vec<Placement> {
    let start = Course::USUAL_START;
    let end = style.lengths().map_or(FIELD.y, |lengths| start.y + dice.within(lengths)) - CALM_FINISH;
    let mut placements = Vec::new();
    if dice.share() < style.descents() {
        placements.push(Placement {
            piece: draw(gravity::descent, dice, difficulty),
            side: dice.side(),
            y: start.y,
        });
    }
    for part in shuffled_parts(dice, style) {
        let from = placements.last().map_or(start + DVec2::Y * CALM_START, Placement::exit);
        let piece = draw(part, dice, difficulty);
        let entry = piece.line[0].at;
        let side = if from.x == 0.0 || entry.x == 0.0 { dice.side() } else { (from.x * entry.x).signum() };
        let y = from.y + GAP + GAP_PER_SHIFT * (side * entry.x - from.x).abs() - entry.y;
        let placement = Placement { piece, side, y };
        if placement.exit().y <= end {
            placements.push(placement);
        }
    }
    placements
}

/// One from each family in turn.
fn shuffled_parts(dice: &mut Dice, style: Style) -> Vec<Part> {
    let mut families: Vec<Vec<Part>> = style.families().iter().map(|family| family.to_vec()).collect();
    dice.shuffle(&mut families);
    families.iter_mut().for_each(|family| dice.shuffle(family));
    let rounds = families.iter().map(Vec::len).max().unwrap_or(0);
    (0..rounds)
        .flat_map(|round| families.iter().filter_map(move |family| family.get(round).copied()))
        .collect()
}

/// Tall hills along the edges, wherever there is room.
fn add_skyline(dice: &mut Dice, whole: &mut Piece, first_y: f64) {
    let sides = whole.line.array_windows().map(|[from, to]| row(from.at.into(), to.at.into(), 100.0));
    let line: Vec<DVec2> = sides.flatten().collect();
    for _ in 0..SKYLINE_TRIES {
        let radius = dice.within(70.0..190.0).round();
        let x = dice.side() * (FIELD.x - 0.5 * radius).round();
        let at = DVec2::new(x, dice.within(first_y..FIELD.y - radius).round());
        let is_clear_of_bump =
            |bump: &Bump| bump.radius > GROUND_RADIUS || bump.center().distance(at) > bump.radius + radius;
        let is_clear_of_extra = |extra: &Extra| match extra {
            Extra::Disc(disc) => disc.center.distance(at) > disc.radius + radius,
            Extra::Mover(mover) => mover.least_distance(at) > mover.bump.radius + radius,
            Extra::Start(_) | Extra::Ring(_) => true,
        };
        if line.iter().all(|point| point.distance(at) > SKYLINE_CLEARANCE + radius)
            && whole.bumps.iter().all(is_clear_of_bump)
            && whole.extras.iter().all(is_clear_of_extra)
        {
            let peak = (radius * dice.within(1.6..3.4)).round();
            whole.bumps.push(Bump { x, y: at.y, radius, height: -peak });
        }
    }
}
