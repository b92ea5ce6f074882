//! The time of what moves only for show: the weather, the pools and the patterns of discs.
//! It runs only while frames follow one another, so that nothing jumps when a resting picture is drawn again.

use std::cell::Cell;
use std::time::Duration;

use crate::platform::clock;
use crate::render::Scene;

/// A longer time between two frames was a rest.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct PatternClock {
    last_frame: Cell<Duration>,
    elapsed: Cell<Duration>,
}

impl PatternClock {
    pub fn animate(&self, scene: &mut Scene) {
        scene.pattern_seconds = self.at_frame(clock::now_unix()).as_secs_f64();
        scene.has_weather = true;
    }

    fn at_frame(&self, now: Duration) -> Duration {
        let interval = now.saturating_sub(self.last_frame.replace(now));
        if interval <= LONGEST_FRAME {
            self.elapsed.update(|elapsed| elapsed + interval);
        }
        self.elapsed.get()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_with_the_frames_and_skips_a_rest_or_a_clock_set_back() {
        let clock = PatternClock::default();
        let frames = [9000, 9016, 9032, 60_000, 60_016, 500, 516];
        let shown = frames.map(|now| clock.at_frame(Duration::from_millis(now)).as_millis());
        assert_eq!(shown, [0, 16, 32, 32, 48, 48, 64]);
    }
}
