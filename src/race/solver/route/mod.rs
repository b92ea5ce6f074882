//! The guide for a level with extras: a map of the way to each ring in turn, and then to the finish.
//! It knows that springs and boosts cross gaps, and takes moving ground at its best. When that is, a search finds out.

mod flight;
mod floors;
mod leaps;
mod leg;

use glam::{DVec2, Vec3Swizzles};

use super::guide::Guide;
use super::step_costs::{GRID, GuideStyle};
use crate::base::slices;
use crate::ground::{FIELD, Landscape};
use crate::level::{Disc, HALF_LENGTH, SQUARE};
use crate::physics::tuning::{GRAVITY, PUSH};
use crate::race::field_grid::FieldGrid;
use crate::race::{Course, Race, Racer};
use flight::Landing;
use floors::Floors;
use leg::{Onward, RouteLeg};

/// About the speed that the push keeps up on flat ground, in units/s.
const CRUISING_SPEED: f64 = 750.0;
/// Useful speed counts as the distance that it covers in this many seconds.
const MOMENTUM: f64 = 0.6;
/// A flight that would end in a fall costs this many units more. A little steering may yet save it.
const FALL_COST: f64 = 600.0;
/// What each unit beyond the field's edge costs.
const OFF_FIELD_COST: f64 = 8.0;
/// A rolling marble's speed changes by this share of the force on it.
const ROLLING_SHARE: f64 = 5.0 / 7.0;
/// The way is looked along for this many times the distance in which the marble could stop.
const BRAKING_MARGIN: f64 = 1.25;
/// However slow or fast a marble is, its speed is judged by so many units of the way ahead.
const LEAST_LOOK_AHEAD: f64 = 60.0;
const MOST_LOOK_AHEAD: f64 = 1600.0;

pub struct RouteGuide<'a> {
    course: &'a Course,
    floors: Floors,
    /// One for each ring, and one for the finish.
    legs: Vec<RouteLeg>,
}

/// A short straight piece of the way.
#[derive(Clone, Copy)]
struct Stretch {
    from: DVec2,
    direction: DVec2,
    length: f64,
}

impl<'a> RouteGuide<'a> {
    /// Wherever a marble is known to get through, along `trail`, counts as flat ground. It pauses before each leg.
    pub async fn new(course: &'a Course, style: GuideStyle, trail: &[DVec2]) -> Self {
        let discs = &discs_on_field(course.landscape());
        let floors = Floors::new(course.landscape(), discs, style, trail);
        let leaps = leaps::find(&floors, discs, style);
        let mut legs = Vec::new();
        let mut leg = RouteLeg::to_finish(&floors, &leaps);
        for ring in course.rings().iter().rev() {
            slices::pause().await;
            let earlier = RouteLeg::to_ring(&floors, &leaps, ring, &leg);
            legs.push(std::mem::replace(&mut leg, earlier));
        }
        legs.push(leg);
        legs.reverse();
        Self { course, floors, legs }
    }

    /// The way from a place through the rings from this one on and to the finish, in units of flat ground.
    pub fn distance(&self, leg: usize, at: DVec2) -> f64 {
        let cell = GRID.cell_at(at);
        let beside_field = (at.x.abs() - FIELD.x).max(0.0);
        let lead = self.heading(leg, at).dot(at.with_x(at.x.clamp(-FIELD.x, FIELD.x)) - GRID.center(cell));
        self.legs[leg].way(cell).cost - lead + beside_field * OFF_FIELD_COST
    }

    /// It has no end: beyond the finish it goes straight on.
    fn way_from(&self, mut leg: usize, mut at: DVec2) -> impl Iterator<Item = Stretch> {
        std::iter::repeat_with(move || {
            let stretch = loop {
                match self.legs[leg].way(GRID.cell_at(at)).onward {
                    Onward::NextLeg => leg += 1,
                    Onward::Roll(direction) => break Stretch { from: at, direction, length: GRID.cell_side },
                    Onward::Leap(offset) => {
                        break Stretch { from: at, direction: offset.normalize(), length: offset.length() };
                    }
                }
            };
            at += stretch.direction * stretch.length;
            stretch
        })
    }

    /// The part of a velocity that is of use, in units/s. That is all of it if the way runs straight on for as far as
    /// the marble would need to stop, and less than none if the way soon turns back.
    fn useful_speed(&self, leg: usize, at: DVec2, velocity: DVec2) -> f64 {
        let mut energy = 0.5 * velocity.length_squared() * BRAKING_MARGIN;
        let mut length = 0.0;
        let mut along_way = DVec2::ZERO;
        for stretch in self.way_from(leg, at) {
            let cell = self.floors.cell_at(stretch.from);
            let climb = cell.solid.map_or(0.0, |solid| solid.slope.dot(stretch.direction));
            let braking = ROLLING_SHARE * (PUSH * cell.grip + GRAVITY * climb).clamp(0.1 * PUSH, 2.0 * PUSH);
            let wanted = (energy / braking).clamp(LEAST_LOOK_AHEAD - length, MOST_LOOK_AHEAD - length);
            let covered = wanted.min(stretch.length);
            energy -= braking * covered;
            length += covered;
            along_way += stretch.direction * covered;
            if wanted <= stretch.length {
                break;
            }
        }
        // On a straight way at an angle to the velocity, this gives the cosine of that.
        let miss = (velocity.normalize_or_zero() * length).distance(along_way) / length;
        velocity.length() * (1.0 - 0.5 * miss * miss)
    }
}

impl Guide for RouteGuide<'_> {
    fn remaining(&self, race: &Race) -> f64 {
        let Landing { leg, at, velocity, seconds, is_fall } = Landing::of(self.course, race);
        let flying = seconds * CRUISING_SPEED + if is_fall { FALL_COST } else { 0.0 };
        flying + self.distance(leg, at) - MOMENTUM * self.useful_speed(leg, at, velocity)
    }

    fn headway(&self, racer: &Racer) -> f64 {
        HALF_LENGTH - self.distance(racer.rings_taken(), racer.marble.position.xy())
    }

    fn heading(&self, leg: usize, at: DVec2) -> DVec2 {
        self.way_from(leg, at).next().map_or(DVec2::Y, |stretch| stretch.direction)
    }

    fn run_up_axis(&self, racer: &Racer) -> DVec2 {
        let heading = self.heading(racer.rings_taken(), racer.marble.position.xy());
        if heading.x.abs() > heading.y.abs() {
            DVec2::X * heading.x.signum()
        } else {
            DVec2::Y * heading.y.signum()
        }
    }

    fn meets_movers(&self, racer: &Racer, within: f64) -> bool {
        let way = self.way_from(racer.rings_taken(), racer.marble.position.xy());
        self.course.landscape().has_movers()
            && way
                .take((within / GRID.cell_side) as usize)
                .any(|stretch| self.floors.cell_at(stretch.from).moves)
    }
}

fn discs_on_field(landscape: &Landscape) -> Vec<Disc> {
    let squares = FieldGrid::new(SQUARE);
    let mut discs = Vec::new();
    for disc in squares.cells().flat_map(|square| landscape.discs_near(squares.center(square))) {
        if !discs.contains(disc) {
            discs.push(*disc);
        }
    }
    discs
}
