//! Says how much work one frame may be, so that any level answers a key soon and no driver gives up on it.
//! It starts from a careful guess of the adapter's speed, which heavy frames then correct.

use std::time::Duration;

use crate::render::FrameCost;

const LONGEST_FRAME: Duration = Duration::from_millis(200);
/// In [`FrameCost::work`] a second: two cores, and an old integrated GPU.
const SOFTWARE_SPEED: f64 = 2e8;
const HARDWARE_SPEED: f64 = 1e10;
/// The speed stays within this factor of the guess. One view may hide most of its work and the next none,
/// and one frame may be slow for some other reason.
const TRUST: f64 = 3.0;

pub struct Workload {
    guess: f64,
    speed: f64,
}

impl Workload {
    pub fn new(is_software: bool) -> Self {
        let guess = if is_software { SOFTWARE_SPEED } else { HARDWARE_SPEED };
        Self { guess, speed: guess }
    }

    pub fn most_work(&self) -> f64 {
        self.speed * LONGEST_FRAME.as_secs_f64()
    }

    /// Whether the frame is near enough to the limit to be worth waiting for and learning from.
    pub fn is_heavy(&self, effort: FrameCost) -> bool {
        effort.work > 0.45 * self.most_work()
    }

    pub fn learn(&mut self, effort: FrameCost, took: Duration) {
        self.speed = (effort.work / took.as_secs_f64()).clamp(self.guess / TRUST, self.guess * TRUST);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_speed_of_a_slower_or_a_faster_machine_but_trusts_no_freak() {
        for (speed, seconds) in [(0.5, 0.2), (2.0, 0.2), (100.0, 0.006), (0.1, 2.0 / 3.0)] {
            let mut workload = Workload::new(true);
            let speed = speed * SOFTWARE_SPEED;
            let effort = FrameCost { scale: 0.1, work: workload.most_work() };
            assert!(workload.is_heavy(effort));
            workload.learn(effort, Duration::from_secs_f64(effort.work / speed));
            assert!((workload.most_work() / speed - seconds).abs() < 1e-6, "at {speed}");
        }
    }
}
