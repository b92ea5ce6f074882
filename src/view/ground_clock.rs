//! The moment of the moving ground that a view shows. It is kept at the last two ticks, as each marble's pose is,
//! so that both are drawn at the same moment between them.

#[derive(Clone, Copy, Debug)]
pub struct GroundClock {
    /// In seconds since the start, without penalties.
    pub previous: f64,
    pub current: f64,
}

impl GroundClock {
    pub fn standing_at(seconds: f64) -> Self {
        Self { previous: seconds, current: seconds }
    }

    pub fn tick(&mut self, seconds: f64) {
        self.previous = self.current;
        self.current = seconds;
    }

    /// `share` of the way from the last tick to this one.
    pub fn between(self, share: f64) -> f64 {
        self.previous + (self.current - self.previous) * share
    }
}
