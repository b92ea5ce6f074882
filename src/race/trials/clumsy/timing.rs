//! When the driver dares to cross moving ground: it imagines going now, and wants that to work with time to spare.

use std::collections::VecDeque;

use super::steering::Steering;
use super::{DELAY_TICKS, Sight, TICKS_PER_DECISION};
use crate::level::{HALF_LENGTH, Mover};
use crate::physics::Push;
use crate::physics::tuning::{TICK, TICKS_PER_SECOND};
use crate::race::{FALL_HEIGHT, rings};

/// It wants to get through if it is this many seconds early or late.
const MARGIN: f64 = 0.2;
/// It imagines no further ahead than this.
const IMAGINED_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// A crossing has failed if it is shoved this many units off the line, or held up for this many decisions.
const MOST_STRAYING: f64 = 130.0;
const LONGEST_STALL: u32 = 8;

/// `sight` has the time as it judges it. After a whole period it does without a margin, and after two it just goes.
pub fn dares(steering: &Steering, sight: &Sight, held: Push, seconds_waited: f64) -> bool {
    let movers = steering.lessons.course.landscape().movers();
    let distance = |mover: &&Mover| mover.least_distance(sight.at()) - mover.bump.radius;
    let nearest = movers.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let period = nearest.map_or(0.0, |mover| mover.period);
    let works =
        |delay: f64| gets_across(steering.clone(), Sight { seconds: sight.seconds + delay, ..*sight }, held);
    if seconds_waited >= 2.0 * period {
        true
    } else if seconds_waited >= period {
        works(0.0)
    } else {
        [-MARGIN, MARGIN, 0.0].into_iter().all(works)
    }
}

fn gets_across(mut steering: Steering, mut now: Sight, mut held: Push) -> bool {
    let course = steering.lessons.course;
    let goal = steering.go_across();
    let mut sights = VecDeque::new();
    for tick in 0..IMAGINED_TICKS {
        if tick.is_multiple_of(TICKS_PER_DECISION) {
            sights.push_back(now);
            if tick as usize >= DELAY_TICKS {
                let seen = sights.pop_front().unwrap();
                steering.find_itself(&seen);
                let straying = steering.lessons.line.points[steering.index].at.distance(seen.at());
                if straying > MOST_STRAYING || steering.decisions_stalled > LONGEST_STALL {
                    return false;
                }
                if steering.index >= goal && now.marble.footing.is_some() {
                    return true;
                }
                held = steering.keys(&seen);
            }
        }
        let from = now.at();
        now.marble.advance(&course.ground_at(now.seconds), held);
        now.seconds += TICK;
        now.rings_taken += rings::count_passed(&course.rings()[now.rings_taken..], from, now.at());
        if now.marble.position.z < FALL_HEIGHT {
            return false;
        }
        if now.at().y > HALF_LENGTH {
            break;
        }
    }
    true
}
