//! The figures that F2 shows. The window and the screens write them,
//! and nothing in the game depends on them.

use std::collections::VecDeque;
use std::time::Duration;

use glam::UVec2;

#[derive(Clone, Debug, Default)]
pub struct Meters {
    /// The milliseconds between the latest frames, oldest first.
    pub frames: VecDeque<f32>,
    /// Smoothed, in milliseconds a frame.
    pub cpu: f64,
    pub gpu: Option<f64>,
    /// Smoothed, in microseconds.
    pub tick: f64,
    pub size: UVec2,
    /// The ground's resolution relative to the window's.
    pub scale: f64,
    pub adapter: String,
    /// The frames since the last report.
    unreported: usize,
}

impl Meters {
    pub const FRAMES_KEPT: usize = 120;

    pub fn add_frame(&mut self, interval: Duration, cpu: Duration) {
        if self.frames.len() == Self::FRAMES_KEPT {
            self.frames.pop_front();
        }
        self.frames.push_back(interval.as_secs_f32() * 1e3);
        smooth(&mut self.cpu, cpu.as_secs_f64() * 1e3);
        self.unreported += 1;
    }

    /// Logs the figures each time that the graph has been filled anew.
    pub fn report(&mut self) {
        if self.unreported >= Self::FRAMES_KEPT {
            self.unreported = 0;
            let frame = self.frames.iter().sum::<f32>() / self.frames.len() as f32;
            log::info!(
                "a frame takes {frame:.1} ms, {:.1} of them in the game, at scale {:.2}",
                self.cpu,
                self.scale
            );
        }
    }

    pub fn add_tick(&mut self, cost: Duration) {
        smooth(&mut self.tick, cost.as_secs_f64() * 1e6);
    }
}

fn smooth(figure: &mut f64, sample: f64) {
    *figure += (sample - *figure) * if *figure == 0.0 { 1.0 } else { 0.05 };
}
