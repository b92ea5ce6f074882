//! The long work on a level, as tasks for the background.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::generator::{Difficulty, Style, generate, generate_in_style};
use crate::level::Level;
use crate::platform::job::{Reporter, Task};
use crate::race::Course;
use crate::race::rival::RivalPlan;
use crate::race::solver::{self, Effort, Run};

/// The thorough search.
#[derive(Serialize, Deserialize)]
pub struct Solve {
    pub level: Arc<Level>,
    /// Its progress and its first answer are shown. Else nothing wakes the game before the end.
    pub is_watched: bool,
}

impl Task for Solve {
    const NAME: &str = "solve";
    /// `None` for a level without a start, or a search that was given up.
    type Output = Option<Run>;

    async fn run(self, reporter: Reporter, give_early: impl FnOnce(Option<Run>) + Send) -> Option<Run> {
        let course = Course::new(&self.level).ok()?;
        let answer = |run: &Run| {
            if self.is_watched {
                give_early(Some(run.clone()));
            }
        };
        let watch =
            |progress: solver::Progress| reporter.report(if self.is_watched { progress.share } else { 0.0 });
        solver::solve_with_first_answer(&course, Effort::Thorough, answer, watch).await
    }
}

#[derive(Serialize, Deserialize)]
pub struct Generate {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub style: Option<Style>,
}

impl Task for Generate {
    const NAME: &str = "generate";
    type Output = Level;

    async fn run(self, _: Reporter, _: impl FnOnce(Level) + Send) -> Level {
        match self.style {
            Some(style) => generate_in_style(self.seed, self.difficulty, style),
            None => generate(self.seed, self.difficulty),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlanRivals(pub Arc<Level>);

impl Task for PlanRivals {
    const NAME: &str = "plan";
    /// `None` for a level without a start.
    type Output = Option<RivalPlan>;

    async fn run(self, _: Reporter, _: impl FnOnce(Self::Output) + Send) -> Self::Output {
        Some(RivalPlan::new(&Course::new(&self.0).ok()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::built_in;
    use crate::platform::job::remote::round_trip;
    use crate::race::Race;
    use crate::race::rival::{Rival, Strength};

    #[test]
    fn a_worker_makes_the_same_level_as_the_game() {
        let difficulty = Difficulty::new(2);
        let (_, made) = round_trip(&Generate { seed: 7, difficulty, style: Some(Style::ALL[3]) });
        assert_eq!(made, Some(generate_in_style(7, difficulty, Style::ALL[3])));
    }

    #[test]
    fn a_workers_search_answers_early_and_then_no_worse() {
        let text = "200 200 200\n90 90 90\n250 40 40\n0\nstart 0 5300\n";
        let level = Arc::new(crate::level::parse(text.as_bytes()).unwrap().level);
        let (early, last) = round_trip(&Solve { level: Arc::clone(&level), is_watched: true });
        let [early, last] = [early, last].map(|run| run.flatten().unwrap());
        assert!(last.time.unwrap() <= early.time.unwrap());
        assert_eq!(last, Run::play(&Course::new(&level).unwrap(), last.commands.clone()));
    }

    #[test]
    fn a_workers_plan_drives_a_rival_as_the_games_own_does() {
        let level = &built_in::levels()[0].level;
        let course = Course::new(level).unwrap();
        let (_, sent) = round_trip(&PlanRivals(Arc::clone(level)));
        let [sent, own] = [sent.flatten().unwrap(), RivalPlan::new(&course)].map(|plan| {
            let mut rival = Rival::new(Arc::new(plan), Strength::Skilled, 1);
            let mut race = Race::solo(&course);
            while !race.is_over() {
                race.step(&course, &[rival.command(&course, &race, 0)]);
            }
            race.checksum()
        });
        assert_eq!(sent, own);
    }
}
