//! What a rival does when it gets no further: it backs up for a run, further each time, and at last gives up.
//! Time is counted in decisions, of which there are fifteen a second.

use glam::DVec2;

use super::forecast::Goal;
use super::itinerary::{Itinerary, Outlook, Whereabouts};
use super::point_mass::STRIDE;
use crate::ground::FIELD;
use crate::level::DiscKind;
use crate::race::Course;

/// It has stalled after this many decisions without coming `GAIN` units nearer to the finish.
const PATIENCE: f64 = 18.0;
const GAIN: f64 = 25.0;
/// On ice, or while a long forecast promises this many units, it is only turning round,
/// and has this many times the patience.
const PROMISING_GAIN: f64 = 400.0;
const TURNING_PATIENCE: f64 = 5.0;
/// Before moving ground it waits for this many of its periods.
const PERIODS_WAITED: f64 = 1.5;
/// After this many decisions without a gain it grows bolder by this much at each, since waiting may not help.
/// Once it gets on again it calms down more slowly.
const IDLE_DECISIONS: u32 = 6;
const EMBOLDENING: f64 = 0.04;
const CALMING: f64 = 0.015;
const MAX_BOLDNESS: f64 = 0.8;
/// How many units it backs up at each try.
const RUN_UPS: [f64; 2] = [1000.0, 1500.0];
/// It backs and charges at no less than this many units a decision, unless something is in the way.
const BACKING_PACE: f64 = 22.0;
/// It turns round at this share of the run-up, and braking takes it the rest of the way.
const TURNING_POINT: f64 = 0.6;
/// It is trapped if this many decisions of backing take it fewer than `TRAPPED_DISTANCE` units away.
const TRAPPED_DECISIONS: u32 = 35;
const TRAPPED_DISTANCE: f64 = 120.0;
/// The run-up keeps this many units from the edges.
const EDGE_MARGIN: f64 = 100.0;
/// The obstacle is behind it when it is this many units from where it stalled, and nearer to the finish.
const CLEARED: f64 = 300.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Maneuver {
    #[default]
    Racing,
    Backing {
        to: DVec2,
    },
    Charging,
    GivingUp,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Unsticker {
    maneuver: Maneuver,
    /// The least that has remained of the way.
    least_remaining: Option<f64>,
    /// Since it last got nearer, or changed its manoeuvre.
    decisions: u32,
    /// Over those decisions, from 0 to 1.
    patience_spent: f64,
    /// From 0 up to `MAX_BOLDNESS`.
    boldness: f64,
    /// Run-ups at the present obstacle.
    tries: usize,
    stalled_at: DVec2,
}

impl Unsticker {
    /// `promised` is where its last forecast ended, if that was a long one.
    pub fn update(
        &mut self,
        course: &Course,
        itinerary: &Itinerary,
        place: Whereabouts,
        promised: Option<Whereabouts>,
        outlook: Outlook,
    ) {
        let at = place.at;
        let remaining = itinerary.remaining(place);
        self.decisions += 1;
        let is_on_ice = course.landscape().disc_at(at).is_some_and(|disc| disc.kind == DiscKind::Ice);
        let has_promise =
            promised.is_some_and(|promised| itinerary.remaining(promised) < remaining - PROMISING_GAIN);
        let patience = if is_on_ice || has_promise { TURNING_PATIENCE * PATIENCE } else { PATIENCE };
        let waiting = outlook.period.map_or(0.0, |period| PERIODS_WAITED * period / STRIDE);
        self.patience_spent += 1.0 / (patience + waiting);
        if self.least_remaining.is_none_or(|least_remaining| remaining < least_remaining - GAIN) {
            self.least_remaining = Some(remaining);
            self.decisions = 0;
            self.patience_spent = 0.0;
            if at.distance(self.stalled_at) > CLEARED {
                self.maneuver = Maneuver::Racing;
                self.tries = 0;
            }
        }
        let change = if self.decisions > IDLE_DECISIONS { EMBOLDENING } else { -CALMING };
        self.boldness = (self.boldness + change).clamp(0.0, MAX_BOLDNESS);
        let run_up = RUN_UPS[self.tries.saturating_sub(1)];
        let time_enough = (run_up / BACKING_PACE) as u32;
        match self.maneuver {
            Maneuver::Racing if self.patience_spent > 1.0 => {
                self.stalled_at = at;
                self.back_up(itinerary, place);
            }
            Maneuver::Backing { .. }
                if self.decisions > TRAPPED_DECISIONS && at.distance(self.stalled_at) < TRAPPED_DISTANCE =>
            {
                self.maneuver = Maneuver::GivingUp;
            }
            Maneuver::Backing { to }
                if self.decisions > time_enough || at.distance(to) < run_up * (1.0 - TURNING_POINT) =>
            {
                self.maneuver = Maneuver::Charging;
                self.decisions = 0;
            }
            Maneuver::Charging if self.decisions <= time_enough => self.patience_spent = 0.0,
            Maneuver::Charging if self.patience_spent > 1.0 => self.back_up(itinerary, place),
            _ => {}
        }
    }

    fn back_up(&mut self, itinerary: &Itinerary, place: Whereabouts) {
        let Some(&run_up) = RUN_UPS.get(self.tries) else {
            self.maneuver = Maneuver::GivingUp;
            return;
        };
        let heading = itinerary.way_to_finish(Whereabouts { at: self.stalled_at, ..place }).heading;
        let to = self.stalled_at - heading * run_up;
        self.maneuver = Maneuver::Backing { to: to.clamp(EDGE_MARGIN - FIELD, FIELD - EDGE_MARGIN) };
        self.decisions = 0;
        self.tries += 1;
    }

    /// `None` when it gives up.
    pub fn goal(&self) -> Option<Goal> {
        match self.maneuver {
            Maneuver::Racing | Maneuver::Charging => Some(Goal::Finish),
            Maneuver::Backing { to } => Some(Goal::Reach(to)),
            Maneuver::GivingUp => None,
        }
    }

    pub fn caution(&self) -> f64 {
        1.0 - self.boldness
    }

    /// Whatever its strength, a run-up is taken flat out.
    pub fn is_full_effort(&self) -> bool {
        self.maneuver != Maneuver::Racing
    }
}
