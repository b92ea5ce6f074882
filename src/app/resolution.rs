//! Chooses the ground's resolution: as much supersampling as the monitor's rate leaves time for,
//! or else as fine as holds 60 frames a second, for which the effects go first.
//! It judges by medians, so that one hiccup changes nothing.

use std::time::Duration;

use glam::UVec2;

use super::pacing::USUAL_REFRESH;

/// A scale just under 1 saves less than stretching the picture costs.
const STEPS: [Step; 11] = {
    const fn bare(scale: f64) -> Step {
        Step { scale, has_effects: false }
    }
    const fn rich(scale: f64) -> Step {
        Step { scale, has_effects: true }
    }
    [
        rich(2.0),
        rich(1.5),
        rich(1.0),
        bare(1.0),
        bare(0.75),
        bare(0.625),
        bare(0.5),
        bare(0.42),
        bare(0.33),
        bare(0.25),
        bare(0.125),
    ]
};
/// A frame takes at most this many times as long with the effects.
const COST_OF_EFFECTS: f64 = 2.0;
/// In budgets: over the first it goes coarser, and it goes finer if it expects to stay under the second.
const TOO_SLOW: f64 = 1.05;
const FAST_ENOUGH: f64 = 0.9;
/// It gives up frames rather than go below this many rows, until a frame takes this many milliseconds.
const FEWEST_ROWS: f64 = 350.0;
const UNPLAYABLE: f64 = 45.0;
/// It decides once the frames since the last decision add up to this many milliseconds.
const PERIOD: f64 = 400.0;
/// Where it cannot tell how much time there is to spare, it tries a finer scale after this many decisions,
/// and waits this many times as long after each try that fails.
const FIRST_WAIT: u32 = 3;
const WAIT_GROWTH: u32 = 4;
const MOST_GROWTHS: u32 = 3;

/// How finely frames are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub scale: f64,
    pub has_effects: bool,
}

impl Step {
    /// In frames at a scale of 1 without the effects.
    fn cost(self) -> f64 {
        self.scale.powi(2) * if self.has_effects { COST_OF_EFFECTS } else { 1.0 }
    }
}

/// Of a frame, in milliseconds.
#[derive(Clone, Copy, Debug)]
pub enum Cost {
    Exactly(f64),
    /// It may include a wait for the monitor.
    AtMost(f64),
}

/// The last decision.
#[derive(Clone, Copy, Debug, Default)]
enum Move {
    #[default]
    None,
    Coarser {
        cost_before: f64,
    },
    FinerOnTrial,
}

#[derive(Debug, Default)]
pub struct Resolution {
    /// Indexes into `STEPS`.
    step: usize,
    finest: usize,
    rows: f64,
    refresh: Duration,
    costs: Vec<f64>,
    last_move: Move,
    /// Set when a step down to a blurry picture saved nothing: the time goes elsewhere.
    is_futile: bool,
    /// Decisions in a row that changed nothing.
    calm: u32,
    failed_trials: u32,
}

impl Resolution {
    pub fn step(&self) -> Step {
        STEPS[self.step]
    }

    pub fn new(size: UVec2, best: Step, refresh: Duration) -> Self {
        let finest = STEPS.partition_point(|step| step.cost() > best.cost());
        Self { step: finest, finest, rows: size.y.into(), refresh, ..Self::default() }
    }

    /// Keeps the scale, and forgets what was learned.
    pub fn begin_level(&mut self) {
        let Self { step, finest, rows, refresh, .. } = *self;
        *self = Self { step, finest, rows, refresh, ..Self::default() };
    }

    pub fn add_frame(&mut self, cost: Cost) {
        let (Cost::Exactly(milliseconds) | Cost::AtMost(milliseconds)) = cost;
        self.costs.push(milliseconds);
        if self.costs.len() < 3 || (self.costs.iter().sum::<f64>() < PERIOD && self.costs.len() < 60) {
            return;
        }
        self.costs.sort_by(f64::total_cmp);
        let median = self.costs[self.costs.len() / 2];
        self.costs.clear();
        let before = self.step;
        self.decide(median, matches!(cost, Cost::AtMost(_)));
        self.calm = if self.step == before { self.calm.saturating_add(1) } else { 0 };
    }

    fn decide(&mut self, cost: f64, may_be_less: bool) {
        let coarser = (self.step + 1).min(STEPS.len() - 1);
        let finer = self.step.saturating_sub(1).max(self.finest);
        let last_move = std::mem::take(&mut self.last_move);
        let saved_nothing = matches!(last_move, Move::Coarser { cost_before } if cost > 0.88 * cost_before);
        let may_go_coarser = coarser != self.step && !(self.is_futile && self.is_blurry(coarser));
        let wait = FIRST_WAIT * WAIT_GROWTH.pow(self.failed_trials.min(MOST_GROWTHS));
        if matches!(last_move, Move::FinerOnTrial) {
            self.failed_trials =
                if cost > TOO_SLOW * self.budget(self.step) { self.failed_trials + 1 } else { 0 };
        }

        if saved_nothing && self.is_blurry(self.step) {
            self.step = finer;
            self.is_futile = true;
        } else if may_go_coarser && cost > TOO_SLOW * self.budget(self.step) {
            self.step = coarser;
            self.last_move = Move::Coarser { cost_before: cost };
        } else if cost * STEPS[finer].cost() / self.step().cost() < FAST_ENOUGH * self.budget(finer) {
            self.step = finer;
        } else if may_be_less && self.calm >= wait && cost < TOO_SLOW * self.budget(finer) {
            self.step = finer;
            self.last_move = Move::FinerOnTrial;
        }
    }

    /// The milliseconds that a frame at this step may take.
    fn budget(&self, step: usize) -> f64 {
        let interval = if STEPS[step].scale > 1.0 { self.refresh } else { self.refresh.max(USUAL_REFRESH) };
        let budget = interval.as_secs_f64() * 1e3;
        if self.is_blurry(step + 1) { budget.max(UNPLAYABLE / TOO_SLOW) } else { budget }
    }

    fn is_blurry(&self, step: usize) -> bool {
        STEPS.get(step).is_none_or(|&Step { scale, .. }| scale < 1.0 && self.rows * scale < FEWEST_ROWS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIGH: Step = Step { scale: 2.0, has_effects: true };
    const LOW: Step = Step { scale: 1.0, has_effects: false };

    /// The scales that it takes in the second half of a long run, on a machine that needs this long at scale 1.
    fn settled(resolution: &mut Resolution, full_cost: f64) -> Vec<f64> {
        let mut scales: Vec<f64> = (0..2000)
            .map(|frame| {
                let hiccup = if frame % 50 == 0 { 200.0 } else { 0.0 };
                resolution.add_frame(Cost::Exactly(full_cost * resolution.step().scale.powi(2) + hiccup));
                resolution.step().scale
            })
            .skip(1000)
            .collect();
        scales.dedup();
        scales
    }

    #[test]
    fn it_settles_on_the_finest_scale_that_holds_60_and_comes_back() {
        let mut resolution = Resolution::new(UVec2::new(1920, 1080), HIGH, USUAL_REFRESH);
        for (full_cost, scale) in [(2.0, 2.0), (12.0, 1.0), (60.0, 0.5), (5.0, 1.5)] {
            assert_eq!(settled(&mut resolution, full_cost), [scale]);
        }
    }

    #[test]
    fn the_effects_go_before_the_resolution_does_and_come_back_after_it() {
        let medium = Step { has_effects: true, ..LOW };
        let mut resolution = Resolution::new(UVec2::new(1920, 1080), medium, USUAL_REFRESH);
        let coarser = Step { scale: 0.75, ..LOW };
        for (bare_cost, step) in [(5.0, medium), (12.0, LOW), (24.0, coarser), (12.0, LOW), (5.0, medium)] {
            (0..500).for_each(|_| resolution.add_frame(Cost::Exactly(bare_cost * resolution.step().cost())));
            assert_eq!(resolution.step(), step, "at {bare_cost} ms");
        }
    }

    #[test]
    fn it_keeps_a_clear_picture_until_that_is_unplayable() {
        let mut resolution = Resolution::new(UVec2::new(640, 480), LOW, USUAL_REFRESH);
        assert_eq!(settled(&mut resolution, 50.0), [0.75]);
        assert_eq!(settled(&mut resolution, 1200.0), [0.125]);
    }

    #[test]
    fn it_does_not_blur_the_picture_when_that_saves_nothing() {
        let mut resolution = Resolution::new(UVec2::new(1280, 720), LOW, USUAL_REFRESH);
        (0..500).for_each(|_| resolution.add_frame(Cost::Exactly(60.0)));
        assert_eq!(resolution.step().scale, 0.5);
    }

    fn at_rate(rate: u32) -> Resolution {
        Resolution::new(UVec2::new(1920, 1080), HIGH, Duration::from_secs(1) / rate)
    }

    #[test]
    fn it_supersamples_only_within_the_monitors_rate_and_blurs_only_to_hold_60() {
        for (rate, scale) in [(60, 2.0), (144, 1.5), (240, 1.0)] {
            assert_eq!(settled(&mut at_rate(rate), 2.5), [scale], "at {rate} Hz");
            assert_eq!(settled(&mut at_rate(rate), 12.0), [1.0], "at {rate} Hz");
            assert_eq!(settled(&mut at_rate(rate), 25.0), [0.75], "at {rate} Hz");
        }
        assert_eq!(settled(&mut at_rate(30), 25.0), [1.0]);
    }

    #[test]
    fn without_a_timer_it_comes_back_by_trials_that_grow_rare() {
        for rate in [60, 144, 240] {
            let mut resolution = at_rate(rate);
            let refresh = 1e3 / f64::from(rate);
            let mut scales_of_a_minute = |full_cost: f64| -> Vec<f64> {
                let frame = |_| {
                    let refreshes = (full_cost * resolution.step().scale.powi(2) / refresh).ceil();
                    resolution.add_frame(Cost::AtMost(refreshes * refresh));
                    resolution.step().scale
                };
                (0..60 * rate).map(frame).collect()
            };
            let heavy = scales_of_a_minute(50.0);
            let at_its_best = heavy.iter().filter(|&&scale| scale == 0.5).count();
            assert!(at_its_best > heavy.len() * 9 / 10, "{at_its_best} frames at {rate} Hz");
            scales_of_a_minute(0.5);
            assert_eq!(scales_of_a_minute(0.5).last(), Some(&2.0), "at {rate} Hz");
        }
    }
}
