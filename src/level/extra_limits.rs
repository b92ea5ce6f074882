//! How many extras a level may have, and what their numbers may be.

use std::ops::RangeInclusive;

use super::limits::{LimitViolation, MAX_MAGNITUDE, Row, check_radius};
use super::{DiscKind, Extra, HALF_LENGTH, HALF_WIDTH, Motion, Mover};
use crate::base::problem::Problem;

pub const MAX_MOVERS: usize = 64;
pub const MAX_DISCS: usize = 512;
pub const MAX_RINGS: usize = 32;
/// With the start.
pub const MAX_EXTRAS: usize = MAX_MOVERS + MAX_DISCS + MAX_RINGS + 1;
/// Of a sliding bump's centre and a pulsing one's top, in units/s.
pub const MAX_MOVER_SPEED: f64 = 3000.0;
pub const PERIOD_SECONDS: RangeInclusive<f64> = 0.5..=120.0;
pub const SPRING_HEIGHT: RangeInclusive<f64> = 20.0..=1500.0;

/// A problem, and the name of the column at fault when it is only one.
type Fault = (Option<&'static str>, Problem);

pub(super) fn check(extras: &[Extra]) -> Result<(), LimitViolation> {
    for (index, extra) in extras.iter().enumerate() {
        let checked = check_count(&extras[..index], extra).and_then(|()| check_numbers(extra));
        checked.map_err(|(name, problem)| {
            let column = extra
                .kind()
                .columns()
                .iter()
                .position(|&column| Some(column) == name)
                .map(|index| index as u8);
            LimitViolation { row: Row::Extra(index), column, problem }
        })?;
    }
    Ok(())
}

fn check_count(earlier: &[Extra], extra: &Extra) -> Result<(), Fault> {
    let (most, name) = match extra {
        Extra::Start(_) => (1, "start"),
        Extra::Disc(_) => (MAX_DISCS, "discs of ice, sand, boost and spring"),
        Extra::Ring(_) => (MAX_RINGS, "rings"),
        Extra::Mover(_) => (MAX_MOVERS, "moving bumps"),
    };
    let is_alike = |other: &&Extra| std::mem::discriminant(*other) == std::mem::discriminant(extra);
    if earlier.iter().filter(is_alike).count() < most {
        return Ok(());
    }
    Err((
        None,
        Problem::new(format!("the level is over the limit of {most} {name}"), "remove this one or another"),
    ))
}

fn check_numbers(extra: &Extra) -> Result<(), Fault> {
    for (&column, value) in extra.kind().columns().iter().zip(extra.values()) {
        if column == "radius" {
            check_radius(value, "a usual radius is 50 to 300").map_err(|problem| (Some(column), problem))?;
        }
        if !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
            let message = format!("the {column} is beyond the limit of ±{MAX_MAGNITUDE}");
            return Err((Some(column), Problem::new(message, "the field is 1400 wide and 12000 long")));
        }
    }
    match extra {
        Extra::Start(at) if at.x.abs() > HALF_WIDTH || at.y.abs() > HALF_LENGTH => {
            let column = if at.x.abs() > HALF_WIDTH { "x" } else { "y" };
            let help = "the field spans x from -700 to 700 and y from -6000 to 6000";
            Err((Some(column), Problem::new("the start is off the field", help)))
        }
        Extra::Disc(disc) => match disc.kind {
            DiscKind::Spring { height } if !SPRING_HEIGHT.contains(&height) => {
                let message = format!("a spring's height must be from {}", in_words(SPRING_HEIGHT));
                Err((Some("height"), Problem::new(message, "it is how high the marble rises; 200 is usual")))
            }
            _ => Ok(()),
        },
        Extra::Mover(mover) => check_mover(mover),
        Extra::Start(_) | Extra::Ring(_) => Ok(()),
    }
}

fn check_mover(mover: &Mover) -> Result<(), Fault> {
    if !PERIOD_SECONDS.contains(&mover.period) {
        let message = format!("the period must be from {} seconds", in_words(PERIOD_SECONDS));
        return Err((
            Some("period"),
            Problem::new(message, "it is the time for once there and back; 4 is usual"),
        ));
    }
    let speed = mover.top_speed();
    if speed <= MAX_MOVER_SPEED {
        return Ok(());
    }
    let (part, cure) = match mover.motion {
        Motion::Slide { .. } => ("centre", "a shorter sweep"),
        Motion::Pulse => ("top", "less height"),
    };
    let message = format!(
        "this bump's {part} would move at {} units/s, over the limit of {MAX_MOVER_SPEED}",
        speed.ceil()
    );
    let least_period = (mover.period * speed / MAX_MOVER_SPEED * 10.0).ceil() / 10.0;
    Err((None, Problem::new(message, format!("give it a period of {least_period} s or more, or {cure}"))))
}

fn in_words(range: RangeInclusive<f64>) -> String {
    format!("{} to {}", range.start(), range.end())
}
