//! Simple ways to drive with the keys, drawn at random for the explorer to try.

use glam::{DVec2, Vec3Swizzles};

use super::guide::Guide;
use super::moves::key_commands;
use crate::base::dice::Dice;
use crate::physics::{Marble, Push};
use crate::race::{Command, Racer};

/// The speeds that a driver aims at, in units/s. Pushing alone reaches about 800.
const SPEEDS: [f64; 6] = [250.0, 450.0, 650.0, 1000.0, 1000.0, 2000.0];
/// How far a heading strays from the one that it is based on, as a slope.
const SPREAD: f64 = 0.3;
/// A guide is read where the marble will be in this many seconds.
const LOOK_AHEAD: f64 = 0.15;
/// A velocity this near to the one aimed at, in units/s, needs no key.
const NEAR_ENOUGH: f64 = 50.0;
/// sin 22.5°: a direction with more of an axis than this is nearest to a key of that axis.
const KEY_THRESHOLD: f64 = 0.383;

#[derive(Clone, Copy)]
pub enum Driver<'a> {
    Hold(Command),
    Aim { velocity: DVec2 },
    Follow { guide: &'a dyn Guide, speed: f64 },
}

impl<'a> Driver<'a> {
    pub const WAIT: Self = Self::Aim { velocity: DVec2::ZERO };

    pub fn draw(dice: &mut Dice, marble: &Marble, guides: &'a [Box<dyn Guide + 'a>]) -> Self {
        let speed = *dice.pick(&SPEEDS);
        let anywhere = dice.vector();
        let onward = marble.velocity.xy().normalize_or(DVec2::Y);
        let aim = |heading: DVec2| Self::Aim { velocity: heading * speed };
        match dice.below(8) {
            0 => Self::Hold(*dice.pick(&key_commands())),
            1 | 2 => aim(anywhere.normalize_or(DVec2::Y)),
            3 => aim(onward + SPREAD * anywhere),
            4 | 5 => aim(DVec2::Y + SPREAD * anywhere),
            _ => Self::Follow { guide: dice.pick(guides).as_ref(), speed },
        }
    }

    pub fn command(self, racer: &Racer) -> Command {
        let marble = &racer.marble;
        let velocity = match self {
            Self::Hold(command) => return command,
            Self::Aim { velocity } => velocity,
            Self::Follow { guide, speed } => {
                guide.heading(racer.rings_taken(), (marble.position + LOOK_AHEAD * marble.velocity).xy())
                    * speed
            }
        };
        let change = velocity - marble.velocity.xy();
        if change.length() < NEAR_ENOUGH {
            return Command::default();
        }
        let key = |axis: f64| if axis.abs() > KEY_THRESHOLD * change.length() { axis.signum() } else { 0.0 };
        Push::new(key(change.x), key(change.y)).into()
    }
}
