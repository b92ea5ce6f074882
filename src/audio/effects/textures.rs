//! The steady sounds of what a level adds to plain ground: ice and sand under the marble, and ground that moves.
//! Each has a root mean square of about 1, and its caller sets its level.

use std::f32::consts::TAU;

use crate::audio::signal::{BLOCK_SECONDS, Block, Filter, Noise, SAMPLE_RATE, SILENCE};

/// A sheet of ice rings at these multiples of its lowest pitch, as a free bar does.
const ICE_PARTIALS: [f32; 2] = [1.0, 2.76];
/// Grains crushed each second at the usual top speed, and the share of one's strength that outlives a sample.
const GRAINS_PER_SECOND: f32 = 520.0;
const GRAIN_DECAY: f32 = 0.992;
/// Moving ground judders this many times a second.
const JUDDER_HERTZ: f32 = 9.0;

pub struct Textures {
    noise: Noise,
    ice_partials: [Filter; 2],
    ice_hiss: [Filter; 2],
    sand_crunch: [Filter; 2],
    sand_swish: Filter,
    /// The strength of the latest grain on each side.
    grains: [f32; 2],
    quake_depth: [Filter; 2],
    /// High enough for a laptop's speakers.
    quake_grind: Filter,
    /// They take off the hiss that one filter lets through.
    quake_muffles: [Filter; 2],
    judders: f32,
}

impl Textures {
    pub fn new() -> Self {
        Self {
            noise: Noise::new(1),
            ice_partials: Default::default(),
            ice_hiss: Default::default(),
            sand_crunch: Default::default(),
            sand_swish: Filter::default(),
            grains: [0.0; 2],
            quake_depth: Default::default(),
            quake_grind: Filter::default(),
            quake_muffles: Default::default(),
            judders: 0.0,
        }
    }

    /// A thin, glassy singing. `pace` is 1 at the usual top speed.
    pub fn ice(&mut self, pace: f32) -> Block {
        for (filter, partial) in self.ice_partials.iter_mut().zip(ICE_PARTIALS) {
            filter.tune_to(partial * (1050.0 + 650.0 * pace), 70.0);
        }
        for hiss in &mut self.ice_hiss {
            hiss.tune_to(7000.0, 3.0);
        }
        SILENCE.map(|_| {
            let [low, high] = self.ice_partials.each_mut().map(|partial| partial.band_of(&mut self.noise));
            self.ice_hiss.each_mut().map(|hiss| 0.8 * low + 0.5 * high + 0.3 * hiss.band_of(&mut self.noise))
        })
    }

    /// A dull swish, and the crackle of grains, which come faster with the `pace`.
    pub fn sand(&mut self, pace: f32) -> Block {
        for crunch in &mut self.sand_crunch {
            crunch.tune_to(1900.0, 1.1);
        }
        self.sand_swish.tune_to(420.0 + 500.0 * pace, 1.6);
        let chance = GRAINS_PER_SECOND * pace.max(0.1) / SAMPLE_RATE as f32;
        SILENCE.map(|_| {
            let swish = 0.55 * self.sand_swish.band_of(&mut self.noise);
            std::array::from_fn(|side| {
                let grain = &mut self.grains[side];
                // The floor keeps it clear of slow subnormal numbers.
                *grain = (*grain * GRAIN_DECAY).max(0.05);
                if self.noise.sample().abs() < chance {
                    *grain = 0.8 + 1.6 * self.noise.sample().abs();
                }
                swish + *grain * self.sand_crunch[side].band_of(&mut self.noise)
            })
        })
    }

    /// A deep, juddering rumble.
    pub fn quake(&mut self) -> Block {
        for (depth, muffle) in self.quake_depth.iter_mut().zip(&mut self.quake_muffles) {
            depth.tune_to(52.0, 4.0);
            muffle.tune_to(85.0, 0.5);
        }
        self.quake_grind.tune_to(135.0, 7.0);
        self.judders = (self.judders + JUDDER_HERTZ * BLOCK_SECONDS).fract();
        let judder = 0.45 + 0.25 * (TAU * self.judders).sin();
        SILENCE.map(|_| {
            let grind = judder * self.quake_grind.band_of(&mut self.noise);
            std::array::from_fn(|side| {
                let depth = self.quake_depth[side].band_of(&mut self.noise);
                self.quake_muffles[side].split(grind + depth).middle
            })
        })
    }
}
