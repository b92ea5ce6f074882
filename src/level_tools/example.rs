//! The level that "New level" starts from: one of each kind of bump, within sight of the start,
//! and the rest of the field left empty.

use crate::level::{Bump, Color, Level};

pub fn example_level() -> Level {
    let bumps = [
        // A gate of two spikes,
        (-260.0, -5200.0, 70.0, -360.0),
        (260.0, -5200.0, 70.0, -360.0),
        // a hill to steer round and a dip to roll through,
        (120.0, -4600.0, 200.0, -220.0),
        (-260.0, -4500.0, 180.0, 35.0),
        // two holes with a bridge between them,
        (-470.0, -3800.0, 180.0, 500.0),
        (30.0, -3800.0, 180.0, 500.0),
        // and a ramp with a hole to jump.
        (0.0, -2900.0, 140.0, -60.0),
        (0.0, -2790.0, 90.0, 400.0),
    ];
    Level {
        even: Color([72, 150, 168]),
        odd: Color([168, 216, 212]),
        marble: Color([255, 96, 56]),
        bumps: bumps.map(|(x, y, radius, height)| Bump { x, y, radius, height }).into(),
        extras: Vec::new(),
        world: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::Course;
    use crate::race::solver::{Effort, solve};

    #[test]
    fn it_can_be_saved_and_finished() {
        let level = example_level();
        assert_eq!(crate::level::parse(level.to_dat().as_bytes()).unwrap().level, level);
        assert!(solve(&Course::new(&level).unwrap(), Effort::Quick).time.is_some());
    }
}
