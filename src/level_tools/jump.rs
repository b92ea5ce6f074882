//! The jump that a ramp or a spring gives a marble which comes straight at its middle, pushing all the way.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::drawing::{Measure, Piece};
use super::route::Leg;
use super::shape::{Form, Shape};
use crate::ground::{Ground, Landscape, on_field};
use crate::level::{Bump, Extra, ExtraKind, Level};
use crate::physics::tuning::{RADIUS, TICK, TICKS_PER_SECOND};
use crate::physics::{Marble, Push};
use crate::race::solver::TrailPoint;
use crate::race::{Course, FALL_HEIGHT};

/// A hill that is taller than this many radii is an obstacle.
const STEEPEST_RAMP: f64 = 0.9;
/// A wider hill is the lie of the land: it sets the speed of a run-up, where smaller ones are steered round.
const WIDEST_RAMP: f64 = 450.0;
/// In units. It is enough to reach top speed.
const LONGEST_RUN_UP: f64 = 4000.0;
const MOST_TICKS: u32 = 12 * TICKS_PER_SECOND;
/// A shorter flight is only a hop.
const LEAST_FLIGHT_TICKS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Jump {
    /// At the ramp's foot, in units/s.
    pub speed: f64,
    /// The marble's centre at each tick in the air.
    pub flight: Vec<DVec3>,
    /// Whether it ends in a pit or off the field.
    pub is_lost: bool,
}

pub fn is_ramp(piece: &Piece) -> bool {
    let is_low = |height: f64| height < 0.0 && -height <= STEEPEST_RAMP * piece.reach();
    let is_gentle = piece.reach() <= WIDEST_RAMP && piece.measure(Measure::Height).is_some_and(is_low);
    match piece {
        Piece::Bump(_) => is_gentle,
        Piece::Shape(shape) => shape.plan().form == Form::Wall && is_gentle,
        Piece::Extra(extra) => extra.kind() == ExtraKind::Spring,
    }
}

impl Jump {
    /// The marble arrives as on the first of `trails` that comes by, or else after a run-up.
    /// `None` if it stays on the ground.
    pub fn over(ramp: &Piece, level: &Level, ground: &Ground, trails: &[&[TrailPoint]]) -> Option<Self> {
        let curve = ramp.shape().map(Shape::curve);
        let center = curve.map_or(ramp.center(), |curve| curve.at(0.5 * curve.length()));
        let reach = ramp.reach() + RADIUS;
        let velocity = trails.iter().find_map(|trail| velocity_on(trail, center, reach));
        let velocity = velocity.unwrap_or_else(|| {
            let heading = Leg::nearest(level, center).heading;
            heading * speed_after_run_up(level, center - heading * reach, heading)
        });
        let heading = velocity.try_normalize()?;
        let foot = Some(center - heading * reach).filter(|&foot| on_field(foot))?;
        let mut marble = rolling(ground, foot, velocity);
        let mut flight = Vec::new();
        for tick in 0..MOST_TICKS {
            let touch =
                marble.advance(&ground.after(f64::from(tick) * TICK), Push::new(heading.x, heading.y));
            let is_lost = marble.position.z < FALL_HEIGHT;
            // A bounce can be over within a tick.
            if marble.footing.is_none() && touch.impact == 0.0 && !is_lost {
                flight.push(marble.position);
            } else if flight.len() >= LEAST_FLIGHT_TICKS {
                return Some(Self { speed: velocity.length(), flight, is_lost });
            } else if is_lost || marble.position.xy().distance(center) > 2.0 * reach {
                break;
            } else {
                flight.clear();
            }
        }
        None
    }

    /// Over the ground, from leaving it to coming down.
    pub fn length(&self) -> f64 {
        let ends = self.flight.first().zip(self.flight.last());
        ends.map_or(0.0, |(first, last)| first.xy().distance(last.xy()))
    }
}

/// Where a trail first rolls to within `reach` of a point.
fn velocity_on(trail: &[TrailPoint], center: DVec2, reach: f64) -> Option<DVec2> {
    let is_near = |point: &TrailPoint| point.position.xy().distance(center) <= reach;
    let arrives =
        |pair: &&[TrailPoint]| !is_near(&pair[0]) && is_near(&pair[1]) && pair[0].falls == pair[1].falls;
    let pair = trail.windows(2).find(arrives)?;
    Some((pair[1].position - pair[0].position).xy() / TICK)
}

/// From rest, in a straight line over the wide hills and the discs alone, and from no further away than the start.
fn speed_after_run_up(level: &Level, end: DVec2, heading: DVec2) -> f64 {
    let is_wide_hill = |bump: &&Bump| bump.radius > WIDEST_RAMP && bump.height < 0.0;
    let is_surface = |extra: &&Extra| matches!(extra, Extra::Disc(_)) && extra.kind() != ExtraKind::Spring;
    let landscape = Landscape::new(&Level {
        bumps: level.bumps.iter().filter(is_wide_hill).copied().collect(),
        extras: level.extras.iter().filter(is_surface).copied().collect(),
        ..*level
    });
    let ground = landscape.still();
    let longest = Course::wanted_start(level).distance(end).min(LONGEST_RUN_UP);
    let mut starts = (0..=100).rev().map(|percent| end - heading * (longest * f64::from(percent) / 100.0));
    let Some(start) = starts.find(|&start| on_field(start)) else { return 0.0 };
    let mut marble = Marble::resting(&ground, start);
    for _ in 0..MOST_TICKS {
        let left = (end - marble.position.xy()).dot(heading);
        if left <= 0.0 {
            return marble.velocity.xy().dot(heading);
        }
        // A driver holds the line on a camber.
        marble.position = (end - heading * left).extend(marble.position.z);
        marble.velocity = marble.velocity.xy().project_onto(heading).extend(marble.velocity.z);
        marble.advance(&ground, Push::new(heading.x, heading.y));
    }
    0.0
}

fn rolling(ground: &Ground, at: DVec2, velocity: DVec2) -> Marble {
    let surface = ground.surface(at);
    let velocity = velocity.extend(velocity.dot(surface.slope));
    Marble { velocity, spin: surface.normal().cross(velocity) / RADIUS, ..Marble::resting(ground, at) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::testing::level_of;
    use crate::level_tools::drawing::Drawing;
    use crate::race::solver::Run;

    /// Of the last piece, and where a marble that is only pushed forward really ends its first flight.
    fn foreseen_and_real(rows: &str) -> (Jump, DVec3) {
        let drawing = Drawing::from(level_of(rows));
        let course = Course::new(drawing.level()).unwrap();
        let ramp = drawing.pieces().iter().rfind(|piece| is_ramp(piece)).unwrap();
        let jump = Jump::over(ramp, drawing.level(), &course.still_ground(), &[]).unwrap();
        let trail = Run::holding_up(&course).trail;
        let flight =
            trail.split(|point| !point.is_airborne).find(|flight| flight.len() >= LEAST_FLIGHT_TICKS);
        let flight = Vec::from_iter(flight.unwrap().iter().map(|point| point.position));
        let bounce = flight.windows(3).find(|points| points[1].z < points[0].z.min(points[2].z));
        (jump, bounce.map_or(flight[flight.len() - 1], |points| points[1]))
    }

    #[test]
    fn it_lands_where_a_real_marble_does_from_near_the_start_downhill_after_a_boost_and_in_sand() {
        let mut speeds = Vec::new();
        for rows in [
            "2\n600 0 50 -500\n0 -2000 140 -60\nsand 0 -2250 50",
            "1\n0 -5400 140 -60",
            "1\n0 0 140 -60",
            "2\n0 -6400 4000 -900\n0 -2600 140 -60",
            "1\n0 -2000 140 -60\nboost 0 -2500 110 0",
        ] {
            let (jump, landing) = foreseen_and_real(rows);
            let miss = jump.flight.last().unwrap().distance(landing);
            assert!(miss < 20.0 && !jump.is_lost, "{rows}: {miss}");
            speeds.push(jump.speed);
        }
        assert!(speeds[..2].iter().all(|&speed| speed < speeds[2]) && speeds[2..].is_sorted(), "{speeds:?}");
    }

    #[test]
    fn a_trail_sets_the_speed_and_a_slow_marble_falls_short() {
        let level = level_of("2\n0 0 140 -60\n0 260 150 500");
        let course = Course::new(&level).unwrap();
        let over = |trails: &[&[TrailPoint]]| {
            Jump::over(&Piece::Bump(level.bumps[0]), &level, &course.still_ground(), trails)
        };
        let slow = Run::play(&course, vec![Push::new(0.0, 0.3).into(); 3000]);
        let [fast, slow] = [over(&[]).unwrap(), over(&[&slow.trail]).unwrap()];
        assert!(
            !fast.is_lost && slow.is_lost && slow.speed < 0.8 * fast.speed,
            "{} {}",
            fast.speed,
            slow.speed
        );
    }

    #[test]
    fn a_spring_throws_as_high_as_it_says() {
        let (jump, _) = foreseen_and_real("0\nspring 0 0 100 300");
        let top = jump.flight.iter().map(|point| point.z).fold(0.0, f64::max);
        assert!((top - 300.0 - RADIUS).abs() < 2.0, "{top}");
    }
}
