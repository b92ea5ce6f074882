//! One part of a level while it is drawn. Its y runs from 0, and it is later moved and perhaps mirrored.
//! Here a peak is the height above the plain, so that a hole's is negative.

use std::ops::{Range, RangeInclusive};

use glam::DVec2;

use super::pilot::{Pace, Waypoint};
use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::level::{Bump, Disc, DiscKind, Extra, Motion, Mover, Ring};
use crate::level_tools::generator::Difficulty;

/// The radius of a trench's pits.
pub const TRENCH: f64 = 115.0;
/// A row that runs this far from the middle leaves no way round.
pub const EDGE: f64 = FIELD.x + 20.0;
const PIT_DEPTH: f64 = 420.0;
/// Radii between the bumps of a wall, and of ground to drive on, which must ripple less and has at least this radius.
const WALL_SPACING: f64 = 0.66;
const GROUND_SPACING: f64 = 0.55;
const GROUND_RADIUS: f64 = 230.0;
/// The area under a bump's profile, in its radius times its peak.
const PROFILE_AREA: f64 = 16.0 / 15.0;

/// What a part is made of.
#[derive(Default)]
pub struct Piece {
    pub bumps: Vec<Bump>,
    pub extras: Vec<Extra>,
    pub line: Vec<Waypoint>,
}

pub struct Sketch<'a> {
    pub dice: &'a mut Dice,
    pub difficulty: Difficulty,
    pub piece: Piece,
}

impl Piece {
    /// It ends where its line does.
    pub fn exit(&self) -> DVec2 {
        self.line.last().map_or(DVec2::ZERO, |waypoint| waypoint.at)
    }

    /// `side` is 1, or −1 for the mirror image. Places and sizes become whole numbers.
    pub fn append(&mut self, other: Self, side: f64, y: f64) {
        // Adding zero turns −0 into 0.
        let whole = |number: f64| number.round() + 0.0;
        let turned = |way: DVec2| DVec2::new(whole(side * way.x), whole(way.y));
        let placed = |at: DVec2| turned(at + DVec2::Y * y);
        let placed_bump = |bump: Bump| {
            let DVec2 { x, y } = placed(bump.center());
            Bump { x, y, radius: whole(bump.radius), height: whole(bump.height) }
        };
        let placed_extra = |extra: Extra| match extra {
            Extra::Start(at) => Extra::Start(placed(at)),
            Extra::Ring(ring) => {
                Extra::Ring(Ring { center: placed(ring.center), radius: whole(ring.radius) })
            }
            Extra::Disc(disc) => {
                let kind = match disc.kind {
                    DiscKind::Boost { heading } => DiscKind::Boost { heading: whole(side * heading) },
                    DiscKind::Spring { height } => DiscKind::Spring { height: whole(height) },
                    DiscKind::Ice | DiscKind::Sand => disc.kind,
                };
                Extra::Disc(Disc { center: placed(disc.center), radius: whole(disc.radius), kind })
            }
            Extra::Mover(mover) => {
                let motion = match mover.motion {
                    Motion::Slide { sweep } => Motion::Slide { sweep: turned(sweep) },
                    Motion::Pulse => Motion::Pulse,
                };
                Extra::Mover(Mover { bump: placed_bump(mover.bump), motion, ..mover })
            }
        };
        self.bumps.extend(other.bumps.into_iter().map(placed_bump));
        self.extras.extend(other.extras.into_iter().map(placed_extra));
        self.line
            .extend(other.line.into_iter().map(|waypoint| Waypoint { at: placed(waypoint.at), ..waypoint }));
    }
}

/// When a bump moves: the period in seconds, and the phase.
#[derive(Clone, Copy)]
pub struct Beat {
    period: f64,
    hundredths: usize,
}

impl Beat {
    /// So many hundredths of a period ahead.
    pub fn shifted(self, hundredths: usize) -> Self {
        Self { hundredths: (self.hundredths + hundredths) % 100, ..self }
    }
}

impl Sketch<'_> {
    pub fn within(&mut self, range: Range<f64>) -> f64 {
        self.dice.within(range)
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        *range.start() + self.dice.index(range.end() - range.start() + 1)
    }

    /// The first at the lowest difficulty, and the second at the highest.
    pub fn graded(&self, gentle: f64, fierce: f64) -> f64 {
        gentle + (fierce - gentle) * f64::from(self.difficulty.get() - 1) / 4.0
    }

    /// Units of clear ground on each side of the line.
    pub fn clearance(&self) -> f64 {
        self.graded(160.0, 90.0)
    }

    /// With a period in whole tenths of a second.
    pub fn beat(&mut self, periods: Range<f64>) -> Beat {
        let period = self.within(periods) * self.graded(1.15, 0.85);
        Beat { period: (10.0 * period).round() / 10.0, hundredths: self.dice.index(100) }
    }

    /// A bump that would hardly reach the field is left out.
    pub fn hill(&mut self, x: f64, y: f64, radius: f64, peak: f64) {
        if x.abs() < FIELD.x + 0.7 * radius {
            self.piece.bumps.push(Bump { x, y, radius, height: -peak });
        }
    }

    pub fn pit(&mut self, x: f64, y: f64, radius: f64) {
        self.hill(x, y, radius, -PIT_DEPTH);
    }

    /// A smooth row of bumps, with this peak all along it.
    pub fn bank(&mut self, from: [f64; 2], to: [f64; 2], radius: f64, peak: f64) {
        let spacing = if radius < GROUND_RADIUS { WALL_SPACING } else { GROUND_SPACING };
        for at in row(from, to, spacing * radius) {
            self.hill(at.x, at.y, radius, peak * spacing / PROFILE_AREA);
        }
    }

    pub fn trench(&mut self, from: [f64; 2], to: [f64; 2]) {
        for at in row(from, to, TRENCH) {
            self.pit(at.x, at.y, TRENCH);
        }
    }

    /// From edge to edge.
    pub fn chasm(&mut self, y: f64, radius: f64) {
        for at in row([-EDGE, y], [EDGE, y], 0.8 * radius) {
            self.pit(at.x, at.y, radius);
        }
    }

    /// A trench from edge to edge, but for a way through at `x`.
    pub fn narrows(&mut self, x: f64, y: f64, clearance: f64) {
        for side in [-1.0, 1.0] {
            let end = x + side * (clearance + TRENCH);
            self.trench([end, y], [side * EDGE.max(side * end + TRENCH), y]);
        }
    }

    /// A spire on each side of a place, this far from it.
    pub fn posts(&mut self, x: f64, y: f64, distance: f64) {
        for side in [-1.0, 1.0] {
            self.hill(x + side * distance, y, 42.0, 170.0);
        }
    }

    pub fn ring(&mut self, x: f64, y: f64) {
        let radius = self.graded(125.0, 80.0);
        self.piece.extras.push(Extra::Ring(Ring { center: DVec2::new(x, y), radius }));
    }

    pub fn disc(&mut self, x: f64, y: f64, radius: f64, kind: DiscKind) {
        self.piece.extras.push(Extra::Disc(Disc { center: DVec2::new(x, y), radius, kind }));
    }

    pub fn mover(&mut self, [x, y]: [f64; 2], radius: f64, peak: f64, motion: Motion, beat: Beat) {
        let bump = Bump { x, y, radius, height: -peak };
        let phase = beat.hundredths as f64 / 100.0;
        self.piece.extras.push(Extra::Mover(Mover { bump, motion, period: beat.period, phase }));
    }

    /// Leads the line on to a place.
    pub fn go(&mut self, x: f64, y: f64) {
        self.go_at(x, y, Pace::Free);
    }

    pub fn go_at(&mut self, x: f64, y: f64, pace: Pace) {
        self.piece.line.push(Waypoint { at: DVec2::new(x, y), pace, waits: false });
    }

    /// Leads the line on to a place from which to time moving ground.
    pub fn wait(&mut self, x: f64, y: f64) {
        self.piece.line.push(Waypoint { at: DVec2::new(x, y), pace: Pace::Free, waits: true });
    }
}

/// Places about `spacing` apart, with one at each end.
pub fn row(from: [f64; 2], to: [f64; 2], spacing: f64) -> impl Iterator<Item = DVec2> {
    let from = DVec2::from(from);
    let way = DVec2::from(to) - from;
    let gaps = (way.length() / spacing).round().max(1.0);
    (0..=gaps as u32).map(move |place| from + way * (f64::from(place) / gaps))
}

/// So many places up the course, on alternate sides: each y, with 1 or −1.
pub fn alternating(count: usize, first_y: f64, spacing: f64) -> impl Iterator<Item = (f64, f64)> {
    (0..count).map(move |place| (first_y + spacing * place as f64, [1.0, -1.0][place % 2]))
}
