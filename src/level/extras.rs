//! What a level may have beyond the 1998 format: a start of its own, discs, rings and bumps that move.
//! Each is a word and a row of numbers, in a file and wherever else it is stored or sent.

use std::f64::consts::TAU;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::{Bump, Level};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Extra {
    Start(DVec2),
    Disc(Disc),
    Ring(Ring),
    Mover(Mover),
}

/// A round patch of ground that acts on a marble which touches it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disc {
    pub center: DVec2,
    pub radius: f64,
    pub kind: DiscKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiscKind {
    Ice,
    Sand,
    /// In degrees: 0 is +y and 90 is +x.
    Boost {
        heading: f64,
    },
    /// How high it throws a marble.
    Spring {
        height: f64,
    },
}

/// A checkpoint. It counts at any height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    pub center: DVec2,
    pub radius: f64,
}

/// A bump that moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// In the middle of its sweep, and at its full height.
    pub bump: Bump,
    pub motion: Motion,
    /// In seconds.
    pub period: f64,
    /// The share of a period that it has behind it at the start.
    pub phase: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Motion {
    /// Its centre swings this far to either side.
    Slide { sweep: DVec2 },
    /// It swells from nothing to its full height, and back.
    Pulse,
}

/// The unit vector of a boost's heading.
pub fn heading_vector(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(sin, cos)
}

impl Mover {
    /// `a = 2π (t / period + phase)`
    pub fn angle_at(&self, seconds: f64) -> f64 {
        TAU * (seconds / self.period + self.phase).fract()
    }

    /// The plain bump that it is at this moment.
    pub fn bump_at(&self, seconds: f64) -> Bump {
        let angle = self.angle_at(seconds);
        match self.motion {
            Motion::Slide { sweep } => {
                let center = self.bump.center() + sweep * libm::sin(angle);
                Bump { x: center.x, y: center.y, ..self.bump }
            }
            Motion::Pulse => Bump { height: self.bump.height * 0.5 * (1.0 - libm::cos(angle)), ..self.bump },
        }
    }

    /// From the middle of its way to either end; zero for a pulse.
    pub fn sweep(&self) -> DVec2 {
        match self.motion {
            Motion::Slide { sweep } => sweep,
            Motion::Pulse => DVec2::ZERO,
        }
    }

    /// The fastest that its centre slides or its top rises, in units/s.
    pub fn top_speed(&self) -> f64 {
        let amplitude = match self.motion {
            Motion::Slide { sweep } => sweep.length(),
            Motion::Pulse => 0.5 * self.bump.height.abs(),
        };
        amplitude * TAU / self.period
    }

    /// How close its centre ever comes to a point.
    pub fn least_distance(&self, at: DVec2) -> f64 {
        let center = self.bump.center();
        distance_to_segment(at, center - self.sweep(), center + self.sweep())
    }
}

impl Disc {
    pub fn contains(&self, at: DVec2) -> bool {
        self.center.distance_squared(at) <= self.radius * self.radius
    }

    /// Whether a straight move touches it anywhere.
    pub fn is_crossed_by(&self, from: DVec2, to: DVec2) -> bool {
        distance_to_segment(self.center, from, to) <= self.radius
    }
}

pub fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let way = to - from;
    let length_squared = way.length_squared();
    let share = if length_squared > 0.0 { (point - from).dot(way) / length_squared } else { 0.0 };
    point.distance(from + way * share.clamp(0.0, 1.0))
}

/// The word that an extra's row begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraKind {
    Start,
    Ice,
    Sand,
    Boost,
    Spring,
    Ring,
    Slide,
    Pulse,
}

impl ExtraKind {
    pub const ALL: [Self; 8] =
        [Self::Start, Self::Ice, Self::Sand, Self::Boost, Self::Spring, Self::Ring, Self::Slide, Self::Pulse];

    /// In any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| word.eq_ignore_ascii_case(kind.word()))
    }

    /// Levels' keys are made from it, so it can never change.
    pub fn word(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Ice => "ice",
            Self::Sand => "sand",
            Self::Boost => "boost",
            Self::Spring => "spring",
            Self::Ring => "ring",
            Self::Slide => "slide",
            Self::Pulse => "pulse",
        }
    }

    /// The names of its numbers. A last one called `phase` may be left out.
    pub fn columns(self) -> &'static [&'static str] {
        match self {
            Self::Start => &["x", "y"],
            Self::Ice | Self::Sand | Self::Ring => &["x", "y", "radius"],
            Self::Boost => &["x", "y", "radius", "heading"],
            Self::Spring => &["x", "y", "radius", "height"],
            Self::Slide => &["x", "y", "radius", "height", "dx", "dy", "period", "phase"],
            Self::Pulse => &["x", "y", "radius", "height", "period", "phase"],
        }
    }
}

impl Extra {
    /// `None` if they are too few or too many.
    pub fn from_values(kind: ExtraKind, values: &[f64]) -> Option<Self> {
        let disc = |x, y, radius, kind| Self::Disc(Disc { center: DVec2::new(x, y), radius, kind });
        let mover = |bump, motion, period, rest: &[f64]| {
            let phase = rest.first().copied().unwrap_or(0.0);
            (rest.len() <= 1).then_some(Self::Mover(Mover { bump, motion, period, phase }))
        };
        match (kind, values) {
            (ExtraKind::Start, &[x, y]) => Some(Self::Start(DVec2::new(x, y))),
            (ExtraKind::Ice, &[x, y, radius]) => Some(disc(x, y, radius, DiscKind::Ice)),
            (ExtraKind::Sand, &[x, y, radius]) => Some(disc(x, y, radius, DiscKind::Sand)),
            (ExtraKind::Boost, &[x, y, radius, heading]) => {
                Some(disc(x, y, radius, DiscKind::Boost { heading }))
            }
            (ExtraKind::Spring, &[x, y, radius, height]) => {
                Some(disc(x, y, radius, DiscKind::Spring { height }))
            }
            (ExtraKind::Ring, &[x, y, radius]) => Some(Self::Ring(Ring { center: DVec2::new(x, y), radius })),
            (ExtraKind::Slide, &[x, y, radius, height, dx, dy, period, ref rest @ ..]) => {
                let motion = Motion::Slide { sweep: DVec2::new(dx, dy) };
                mover(Bump { x, y, radius, height }, motion, period, rest)
            }
            (ExtraKind::Pulse, &[x, y, radius, height, period, ref rest @ ..]) => {
                mover(Bump { x, y, radius, height }, Motion::Pulse, period, rest)
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> ExtraKind {
        match self {
            Self::Start(_) => ExtraKind::Start,
            Self::Disc(Disc { kind: DiscKind::Ice, .. }) => ExtraKind::Ice,
            Self::Disc(Disc { kind: DiscKind::Sand, .. }) => ExtraKind::Sand,
            Self::Disc(Disc { kind: DiscKind::Boost { .. }, .. }) => ExtraKind::Boost,
            Self::Disc(Disc { kind: DiscKind::Spring { .. }, .. }) => ExtraKind::Spring,
            Self::Ring(_) => ExtraKind::Ring,
            Self::Mover(Mover { motion: Motion::Slide { .. }, .. }) => ExtraKind::Slide,
            Self::Mover(Mover { motion: Motion::Pulse, .. }) => ExtraKind::Pulse,
        }
    }

    pub fn center(&self) -> DVec2 {
        match self {
            Self::Start(center) | Self::Disc(Disc { center, .. }) | Self::Ring(Ring { center, .. }) => {
                *center
            }
            Self::Mover(mover) => mover.bump.center(),
        }
    }

    /// One for each of its kind's columns.
    pub fn values(&self) -> Vec<f64> {
        match *self {
            Self::Start(at) => vec![at.x, at.y],
            Self::Disc(Disc { center, radius, kind }) => match kind {
                DiscKind::Ice | DiscKind::Sand => vec![center.x, center.y, radius],
                DiscKind::Boost { heading } => vec![center.x, center.y, radius, heading],
                DiscKind::Spring { height } => vec![center.x, center.y, radius, height],
            },
            Self::Ring(Ring { center, radius }) => vec![center.x, center.y, radius],
            Self::Mover(Mover { bump: Bump { x, y, radius, height }, motion, period, phase }) => match motion
            {
                Motion::Slide { sweep } => vec![x, y, radius, height, sweep.x, sweep.y, period, phase],
                Motion::Pulse => vec![x, y, radius, height, period, phase],
            },
        }
    }
}

impl Level {
    /// Whether it fits the 1998 format.
    pub fn is_plain(&self) -> bool {
        self.extras.is_empty()
    }

    /// The place that its `start` row names.
    pub fn start(&self) -> Option<DVec2> {
        self.extras.iter().find_map(|extra| if let Extra::Start(at) = extra { Some(*at) } else { None })
    }

    /// Where they overlap, the later one wins.
    pub fn discs(&self) -> impl Iterator<Item = &Disc> {
        self.extras.iter().filter_map(|extra| if let Extra::Disc(disc) = extra { Some(disc) } else { None })
    }

    /// In the order in which they are taken.
    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.extras.iter().filter_map(|extra| if let Extra::Ring(ring) = extra { Some(ring) } else { None })
    }

    pub fn movers(&self) -> impl Iterator<Item = &Mover> {
        self.extras
            .iter()
            .filter_map(|extra| if let Extra::Mover(mover) = extra { Some(mover) } else { None })
    }
}
