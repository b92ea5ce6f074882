//! The marble's own sound: a rumble and a hum that rise with its speed, and a scrape when it skids.
//! Ice, sand and moving ground add theirs. It is noise through resonances, so it never repeats.

use std::f32::consts::TAU;

use serde::{Deserialize, Serialize};

use super::textures::Textures;
use crate::audio::signal::{BLOCK_SECONDS, Block, Filter, Noise, SILENCE, Smoothed, add};

/// In units a second: the usual top speed, and the speed above which the sound stops changing.
const USUAL_SPEED: f32 = 1000.0;
const EXTREME_SPEED: f32 = 2200.0;
/// Slip in units a second: where a skid is first heard, and where it is loudest.
const FAINTEST_SLIP: f32 = 40.0;
const LOUDEST_SLIP: f32 = 500.0;
/// The level wavers once for each turn of the marble, which covers this many units.
const CIRCUMFERENCE: f32 = 126.0;
/// Root mean squares at the usual top speed, and in the loudest skid.
const ROLL_LEVEL: f32 = 0.042;
const SKID_LEVEL: f32 = 0.055;
/// The same on ice and on sand, which would go unheard at the speeds that it allows; and beside a fast hill.
const ICE_LEVEL: f32 = 0.03;
const SAND_LEVEL: f32 = 0.055;
const QUAKE_LEVEL: f32 = 0.07;
/// The share of the plain roll and of a skid that is heard on ice and on sand.
const MUFFLED: f32 = 0.25;
/// Time constants: contact is made and lost at once; speed is smoothed over the gaps between frames.
const CONTACT_SECONDS: f32 = 0.018;
const SPEED_SECONDS: f32 = 0.06;
const QUAKE_SECONDS: f32 = 0.12;
/// Without news for this long the sound stops, so that a stalled window does not drone.
const STALE_SECONDS: f32 = 1.0;

/// What the marble rolls on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RollingSurface {
    #[default]
    Plain,
    Ice,
    Sand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rolling {
    /// In units a second: up to 1000 is usual and 2000 extreme.
    pub speed: f32,
    /// How fast the marble's surface slides over the ground, in units a second.
    pub slip: f32,
    pub grounded: bool,
    pub floor: RollingSurface,
    /// How much the ground nearby moves, from 0 to 1. It is heard in the air too.
    pub quake: f32,
}

impl Rolling {
    /// Two marbles as one sound: the faster of those that are on the ground, with the greater skid and quake.
    pub fn mixed_with(self, other: Self) -> Self {
        let on_ground = |marble: Self, figure: f32| if marble.grounded { figure } else { 0.0 };
        let louder = if on_ground(other, other.speed) > on_ground(self, self.speed) { other } else { self };
        let slip = on_ground(self, self.slip).max(on_ground(other, other.slip));
        Self { slip, quake: self.quake.max(other.quake), ..louder }
    }
}

pub struct RollingSound {
    state: Rolling,
    state_age_seconds: f32,
    pace: Smoothed,
    roll_level: Smoothed,
    skid_level: Smoothed,
    ice_level: Smoothed,
    sand_level: Smoothed,
    quake_level: Smoothed,
    textures: Textures,
    turns: f32,
    noise: Noise,
    /// Left and right have their own noise, which gives the ground some width.
    rumble: [Filter; 2],
    hum: Filter,
    grit: Filter,
    scrape: Filter,
    squeal: Filter,
}

impl RollingSound {
    pub fn new() -> Self {
        Self {
            state: Rolling::default(),
            state_age_seconds: 0.0,
            pace: Smoothed::default(),
            roll_level: Smoothed::default(),
            skid_level: Smoothed::default(),
            ice_level: Smoothed::default(),
            sand_level: Smoothed::default(),
            quake_level: Smoothed::default(),
            textures: Textures::new(),
            turns: 0.0,
            noise: Noise::new(0),
            rumble: Default::default(),
            hum: Filter::default(),
            grit: Filter::default(),
            scrape: Filter::default(),
            squeal: Filter::default(),
        }
    }

    pub fn set(&mut self, state: Rolling) {
        // One NaN would stay in the filters for good.
        let is_finite = (state.speed + state.slip + state.quake).is_finite();
        self.state = if is_finite { state } else { Rolling::default() };
        self.state_age_seconds = 0.0;
    }

    pub fn render(&mut self) -> Block {
        self.state_age_seconds += BLOCK_SECONDS;
        if self.state_age_seconds >= STALE_SECONDS {
            self.state.grounded = false;
            self.state.quake = 0.0;
        }
        let contact = if self.state.grounded { 1.0 } else { 0.0 };
        let plain = if self.state.floor == RollingSurface::Plain { contact } else { MUFFLED * contact };
        let pace = self.pace.toward(self.state.speed.clamp(0.0, EXTREME_SPEED) / USUAL_SPEED, SPEED_SECONDS);
        let skid = ((self.state.slip - FAINTEST_SLIP) / (LOUDEST_SLIP - FAINTEST_SLIP)).clamp(0.0, 1.0);
        self.turns = (self.turns + pace * USUAL_SPEED / CIRCUMFERENCE * BLOCK_SECONDS).fract();

        let mut block = self.roll(pace);
        let waver = 1.0 + 0.3 * (TAU * self.turns).sin();
        self.roll_level.scale(&mut block, ROLL_LEVEL * plain * waver * pace.powf(0.6), CONTACT_SECONDS);
        let mut skidding = self.skid();
        self.skid_level.scale(&mut skidding, SKID_LEVEL * plain * skid.sqrt(), 2.0 * CONTACT_SECONDS);
        add(&mut block, &skidding);

        let Rolling { floor, quake, .. } = self.state;
        let on = |wanted: RollingSurface| if floor == wanted { contact * pace.powf(0.6) } else { 0.0 };
        let textures = &mut self.textures;
        mix_in(&mut block, &mut self.ice_level, ICE_LEVEL * on(RollingSurface::Ice), CONTACT_SECONDS, || {
            textures.ice(pace)
        });
        mix_in(
            &mut block,
            &mut self.sand_level,
            SAND_LEVEL * on(RollingSurface::Sand),
            CONTACT_SECONDS,
            || textures.sand(pace),
        );
        mix_in(&mut block, &mut self.quake_level, QUAKE_LEVEL * quake.clamp(0.0, 1.0), QUAKE_SECONDS, || {
            textures.quake()
        });
        block
    }

    fn roll(&mut self, pace: f32) -> Block {
        for rumble in &mut self.rumble {
            rumble.tune_to(80.0 + 170.0 * pace, 2.5);
        }
        self.hum.tune_to(190.0 + 430.0 * pace, 14.0);
        self.grit.tune_to(800.0 + 1300.0 * pace, 4.0);
        SILENCE.map(|_| {
            let middle = 0.65 * self.hum.band_of(&mut self.noise) + 0.15 * self.grit.band_of(&mut self.noise);
            self.rumble.each_mut().map(|rumble| middle + 0.7 * rumble.band_of(&mut self.noise))
        })
    }

    fn skid(&mut self) -> Block {
        self.scrape.tune_to(3400.0, 1.8);
        self.squeal.tune_to(1500.0 + 700.0 * self.skid_level.value / SKID_LEVEL, 30.0);
        SILENCE.map(|_| {
            [0.6 * self.scrape.band_of(&mut self.noise) + 0.8 * self.squeal.band_of(&mut self.noise); 2]
        })
    }
}

/// Adds a sound whose `level` follows `goal` with this time constant. While it is silent it costs nothing.
fn mix_in(mix: &mut Block, level: &mut Smoothed, goal: f32, seconds: f32, render: impl FnOnce() -> Block) {
    if level.value > 0.0 || goal > 0.0 {
        let mut block = render();
        level.scale(&mut block, goal, seconds);
        add(mix, &block);
    }
}
