//! A race from any point of a level, as if the marble had come that far, and what is left of it afterwards.

use glam::{DVec2, Vec3Swizzles};

use super::route::Leg;
use crate::level::Level;
use crate::physics::Marble;
use crate::race::solver::Run;
use crate::race::{Command, Course, Race};

#[derive(Clone, Debug)]
pub struct TestDrive {
    pub from: DVec2,
    /// One for each tick.
    pub commands: Vec<Command>,
}

impl TestDrive {
    /// The rings before that point count as taken.
    pub fn race_from(from: DVec2, level: &Level, course: &Course) -> Race {
        if Self::is_start(from, course) {
            return Race::solo(course);
        }
        let marble = Marble::resting(&course.ground_at(0.0), from);
        Race::new(&[marble]).with_rings_taken(Leg::nearest(level, from).rings_before)
    }

    pub fn is_start(from: DVec2, course: &Course) -> bool {
        from == course.start().position.xy()
    }

    pub fn run(self, level: &Level, course: &Course) -> Run {
        Run::play_from(Self::race_from(self.from, level, course), course, self.commands)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::testing::level_of;
    use crate::physics::Push;

    #[test]
    fn from_mid_level_only_the_rings_ahead_are_left_to_take() {
        let level = level_of("0\nring 500 -2000 50\nring -500 0 50\nring 0 4000 90");
        let course = Course::new(&level).unwrap();
        let taken = |x, y| TestDrive::race_from(DVec2::new(x, y), &level, &course).first().rings_taken();
        assert_eq!(
            [taken(0.0, -5900.0), taken(400.0, -2500.0), taken(0.0, -1000.0), taken(0.0, 5000.0)],
            [0, 0, 1, 3]
        );

        let drive = TestDrive { from: DVec2::Y * 2000.0, commands: vec![Push::new(0.0, 1.0).into(); 1200] };
        let run = drive.run(&level, &course);
        assert!(run.time.is_some() && run.falls == 0 && run.rings_taken() == 3);
    }
}
