//! The clock at each ring or, on a level without rings, at four lines across the course.
//! A live run and a replay take them in the same way, so the same run shows no gap.

use glam::Vec3Swizzles;

use crate::level::{HALF_LENGTH, Level, Ring};
use crate::physics::Marble;
use crate::physics::tuning::TICK;
use crate::race::{Course, Racer, Time};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splits {
    /// One for each ring or line passed so far.
    pub times: Vec<Time>,
}

impl Splits {
    pub const LINES: usize = 4;

    /// The y of each line: they cut the way from the start to the finish into fifths. `None` where there are rings.
    /// Stored replays hold times for these, so on a plain level they count from the field's end.
    pub fn lines(level: &Level) -> Option<[f64; Self::LINES]> {
        let from = if level.is_plain() { -HALF_LENGTH } else { Course::wanted_start(level).y };
        let fifth = (HALF_LENGTH - from) / 5.0;
        level.rings().next().is_none().then(|| [1.0, 2.0, 3.0, 4.0].map(|fifths| from + fifths * fifth))
    }

    /// Call after each step. Returns the index of a ring or line that has just been passed for the first time.
    pub fn update(&mut self, level: &Level, racer: &Racer) -> Option<usize> {
        let index = self.times.len();
        let seconds_ago = match Self::lines(level) {
            Some(lines) => seconds_past_line(*lines.get(index)?, &racer.marble)?,
            None if index < racer.rings_taken() => seconds_in_ring(level.rings().nth(index)?, &racer.marble),
            None => return None,
        };
        self.times.push(Time::from_seconds(racer.clock() - seconds_ago.clamp(0.0, TICK)));
        Some(index)
    }

    /// The seconds by which this run is behind the other at a split; negative when it is ahead.
    pub fn gap(&self, other: &Self, index: usize) -> Option<f64> {
        Some(self.times.get(index)?.seconds() - other.times.get(index)?.seconds())
    }
}

/// `None` for a marble that is short of it.
fn seconds_past_line(line: f64, marble: &Marble) -> Option<f64> {
    let beyond = marble.position.y - line;
    (beyond >= 0.0).then(|| beyond / marble.velocity.y.max(1.0))
}

/// Since the marble crossed the rim on its way in, had it kept its present velocity.
fn seconds_in_ring(ring: &Ring, marble: &Marble) -> f64 {
    let offset = marble.position.xy() - ring.center;
    let Some(heading) = marble.velocity.xy().try_normalize() else { return 0.0 };
    let aside = offset.perp_dot(heading);
    let half_chord = (ring.radius * ring.radius - aside * aside).max(0.0).sqrt();
    (offset.dot(heading) + half_chord) / marble.velocity.xy().length()
}
