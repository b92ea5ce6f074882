//! Chooses the ground's resolution so as to hold 60 frames a second.
//! It judges by the median of a run of frames, so that one hiccup changes nothing.

use glam::UVec2;

/// A scale just under 1 saves less than stretching the picture costs.
const SCALES: [f64; 10] = [2.0, 1.5, 1.0, 0.75, 0.625, 0.5, 0.42, 0.33, 0.25, 0.125];
/// In milliseconds: over the first it goes coarser, and it goes finer if it expects to stay under the second.
const TOO_SLOW: f64 = 17.5;
const FAST_ENOUGH: f64 = 15.0;
/// It gives up frames rather than go below this many rows, until a frame takes this many milliseconds.
const FEWEST_ROWS: f64 = 350.0;
const UNPLAYABLE: f64 = 45.0;
/// It decides once the frames since the last decision add up to this many milliseconds.
const PERIOD: f64 = 400.0;
/// The most pixels times overlapping bumps in a level's first frames, which are drawn before any is timed.
const FIRST_FRAME_WORK: f64 = 1e8;

#[derive(Debug, Default)]
pub struct Resolution {
    /// Indexes into `SCALES`.
    step: usize,
    finest: usize,
    rows: f64,
    costs: Vec<f64>,
    /// The cost of a frame just before the last step down, if that was the last decision.
    cost_before: Option<f64>,
    /// Set when a step down to a blurry picture saved nothing: the time goes elsewhere.
    is_futile: bool,
    /// Of the level at scale 1: pixels times overlapping bumps.
    work: f64,
}

impl Resolution {
    pub fn scale(&self) -> f64 {
        SCALES[self.step]
    }

    /// Starts afresh, for a new size or quality.
    pub fn new(size: UVec2, best_scale: f64) -> Self {
        let finest = SCALES.partition_point(|&scale| scale > best_scale);
        Self { step: finest, finest, rows: size.y.into(), ..Self::default() }
    }

    /// A level that is heavy enough to make the driver give up on a frame starts coarse.
    pub fn brace_for(&mut self, size: UVec2, overlap: usize) {
        self.work = size.as_dvec2().element_product() * overlap as f64;
        let work = |scale: f64| self.work * scale * scale;
        self.step = self
            .step
            .max(SCALES[..SCALES.len() - 1].partition_point(|&scale| work(scale) > FIRST_FRAME_WORK));
        (self.costs, self.cost_before, self.is_futile) = (Vec::new(), None, false);
    }

    /// No scale, even a fixed one, may be finer: a driver resets a device whose frame takes seconds.
    pub fn safe_limit(&self) -> f64 {
        (4.0 * FIRST_FRAME_WORK / self.work).sqrt()
    }

    pub fn add_frame(&mut self, milliseconds: f64) {
        self.costs.push(milliseconds);
        if self.costs.len() < 3 || (self.costs.iter().sum::<f64>() < PERIOD && self.costs.len() < 60) {
            return;
        }
        self.costs.sort_by(f64::total_cmp);
        let cost = self.costs[self.costs.len() / 2];
        self.costs.clear();

        let is_blurry = |step: usize| self.rows * SCALES[step] < FEWEST_ROWS;
        let patience = |step: usize| if is_blurry(step) { UNPLAYABLE / TOO_SLOW } else { 1.0 };
        let (coarser, finer) =
            ((self.step + 1).min(SCALES.len() - 1), self.step.saturating_sub(1).max(self.finest));
        let saved_nothing = self.cost_before.take().is_some_and(|before| cost > 0.88 * before);
        if saved_nothing && is_blurry(self.step) {
            (self.step, self.is_futile) = (finer, true);
        } else if cost > TOO_SLOW * patience(coarser)
            && coarser != self.step
            && !(self.is_futile && is_blurry(coarser))
        {
            (self.step, self.cost_before) = (coarser, Some(cost));
        } else if cost * (SCALES[finer] / self.scale()).powi(2) < FAST_ENOUGH * patience(self.step) {
            self.step = finer;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scales that it takes in the second half of a long run, on a machine that needs this long at scale 1.
    fn settled(resolution: &mut Resolution, full_cost: f64) -> Vec<f64> {
        let mut scales: Vec<f64> = (0..2000)
            .map(|frame| {
                let hiccup = if frame % 50 == 0 { 200.0 } else { 0.0 };
                resolution.add_frame(full_cost * resolution.scale().powi(2) + hiccup);
                resolution.scale()
            })
            .skip(1000)
            .collect();
        scales.dedup();
        scales
    }

    #[test]
    fn it_settles_on_the_finest_scale_that_holds_60_and_comes_back() {
        let mut resolution = Resolution::new(UVec2::new(1920, 1080), 2.0);
        for (full_cost, scale) in [(2.0, 2.0), (12.0, 1.0), (60.0, 0.5), (5.0, 1.5)] {
            assert_eq!(settled(&mut resolution, full_cost), [scale]);
        }
    }

    #[test]
    fn it_keeps_a_clear_picture_until_that_is_unplayable() {
        let mut resolution = Resolution::new(UVec2::new(640, 480), 1.0);
        assert_eq!(settled(&mut resolution, 50.0), [0.75]);
        assert_eq!(settled(&mut resolution, 1200.0), [0.125]);
    }

    #[test]
    fn it_does_not_blur_the_picture_when_that_saves_nothing() {
        let mut resolution = Resolution::new(UVec2::new(1280, 720), 1.0);
        (0..500).for_each(|_| resolution.add_frame(60.0));
        assert_eq!(resolution.scale(), 0.5);
    }

    #[test]
    fn only_a_heavy_level_starts_coarse() {
        let size = UVec2::new(3840, 2160);
        let mut resolution = Resolution::new(size, 1.0);
        resolution.brace_for(size, 10);
        assert_eq!(resolution.scale(), 1.0);
        assert!(resolution.safe_limit() > 2.0);
        resolution.brace_for(size, 256);
        assert!(resolution.safe_limit() < 0.5);
        assert_eq!(resolution.scale(), 0.125);
    }
}
