//! Tests of the Tour's levels as things to play: they ask much of a good run, and are fair to a clumsy one.
//! `cargo test trials::tour -- --nocapture` prints the figures of `docs/tour.md`.

use std::fs;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use super::clumsy::{Attempt, Lessons, Record};
use super::demands::{self, Demands};
use super::safe_line::SafeLine;
use super::{emptiness, fall_costs, survey};
use crate::level::built_in::BuiltIn;
use crate::level::list::{Listed, ListedMedals};
use crate::level::tour::{self, Cup};
use crate::level::{Extra, Level, Source};
use crate::race::solver::{Effort, Run, solve};
use crate::race::{Command, Course};
use crate::store::inputs_file;

/// Of the clumsy driver, on each level.
const RUNS: usize = 100;

struct Trial {
    cup: &'static str,
    listed: &'static Listed,
    level: &'static Level,
    course: Course,
    demo: Vec<Command>,
    /// It takes long to drive, so the tests share it.
    clumsy: OnceLock<Record>,
}

impl Trial {
    fn new(cup: &'static Cup, BuiltIn { listed, level, demo, .. }: &'static BuiltIn) -> Self {
        Self {
            cup: cup.folder,
            listed,
            level,
            course: Course::new(level).unwrap(),
            demo: inputs_file::parse(&Source::new(demo)).unwrap(),
            clumsy: OnceLock::new(),
        }
    }

    fn name(&self) -> &str {
        &self.listed.name
    }

    fn safe_line(&self) -> SafeLine {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/safe-lines").join(self.cup);
        SafeLine::parse(&fs::read_to_string(folder.join(&self.listed.file).with_extension("txt")).unwrap())
    }

    fn clumsy(&self) -> &Record {
        self.clumsy.get_or_init(|| Record::of(&Lessons::new(&self.course, &self.safe_line()), RUNS))
    }

    fn solvers_run(&self) -> Run {
        Run::play(&self.course, self.demo.clone())
    }

    fn usual_clumsy_run(&self) -> Run {
        let line = self.safe_line();
        let lessons = Lessons::new(&self.course, &line);
        let (_, seed) = self.clumsy().usual_clean_run().unwrap();
        let mut attempt = Attempt::new(&lessons, seed);
        let mut commands = Vec::new();
        while !attempt.race.is_over() {
            commands.push(attempt.step());
        }
        Run::play(&self.course, commands)
    }
}

/// In the order of the Tour.
fn trials() -> &'static [Trial] {
    static TRIALS: LazyLock<Vec<Trial>> = LazyLock::new(|| {
        let of_cup = |cup: &'static Cup| cup.levels.iter().map(move |level| Trial::new(cup, level));
        tour::cups().iter().flat_map(of_cup).collect()
    });
    &TRIALS
}

fn trials_of(cup: &str) -> &'static [Trial] {
    cups().find(|trials| trials[0].cup == cup).unwrap()
}

fn cups() -> impl Iterator<Item = &'static [Trial]> {
    trials().chunk_by(|one, next| one.cup == next.cup)
}

#[test]
fn each_is_well_made_and_has_no_trap() {
    for trial in trials() {
        survey::assert_well_made(trial.level, trial.name());
        assert_eq!(survey::traps(&trial.course), [], "{}", trial.name());
    }
}

#[test]
fn none_is_finished_by_holding_up() {
    for trial in trials() {
        assert_eq!(Run::holding_up(&trial.course).time, None, "{}", trial.name());
    }
}

#[test]
fn each_has_a_line_of_its_own_and_its_medals_in_order() {
    for trial in trials() {
        let Listed { about, medals, warnings, .. } = trial.listed;
        let ListedMedals { author, gold, silver, bronze } = *medals;
        let times = [author, gold, silver, bronze].map(Option::unwrap);
        let alike = trials().iter().filter(|other| other.listed.about == *about);
        assert!(about.is_some() && alike.count() == 1, "{}", trial.name());
        assert!(
            warnings.is_empty() && times.is_sorted_by(|better, lesser| better < lesser),
            "{}",
            trial.name()
        );
    }
}

#[test]
fn the_first_two_cups_keep_to_their_elements() {
    for trial in trials_of("gravity") {
        assert!(trial.level.extras.is_empty(), "{}", trial.name());
    }
    for trial in trials_of("control") {
        let is_allowed = |extra: &Extra| matches!(extra, Extra::Ring(_) | Extra::Start(_));
        assert!(trial.level.extras.iter().all(is_allowed), "{}", trial.name());
    }
}

#[test]
fn enough_of_the_solvers_runs_are_long_brake_fly_and_go_fast() {
    let mut runs = Vec::new();
    for trial in trials() {
        let run = Demands::of(&trial.course, &trial.demo);
        println!("solver | {} | {run}", trial.name());
        assert!(run.is_clean_finish() && run.time.unwrap().seconds() <= 38.0, "{}", trial.name());
        runs.push(run);
    }
    let count = |holds: fn(&Demands) -> bool| runs.iter().filter(|run| holds(run)).count();
    let long = count(|run| run.time.unwrap().seconds() >= 22.0);
    let braking = count(|run| run.braking >= 0.05);
    let airborne = count(|run| run.airborne >= 0.2);
    let fast = count(|run| run.top_speed > 1200.0);
    println!("of {}: {long} are long, {braking} brake, {airborne} fly, {fast} are fast", runs.len());
    assert!(runs.len() == 25 && long >= 15 && braking >= 12 && airborne >= 5 && fast >= 5);
}

#[test]
#[ignore = "takes minutes: run it with --ignored after changing a level or a safe line"]
fn the_risky_line_saves_two_seconds() {
    for trial in trials() {
        let held = Course::new(&demands::held_to(trial.level, &trial.safe_line())).unwrap();
        let safe = solve(&held, Effort::Thorough).time.unwrap();
        let risky = trial.solvers_run().time.unwrap();
        let saved = safe.seconds() - risky.seconds();
        println!("saved | {} | {saved:.1}", trial.name());
        assert!(saved >= 2.0, "{}", trial.name());
    }
}

#[test]
fn the_motion_cups_runs_fail_when_every_phase_is_shifted_by_half() {
    for trial in trials_of("motion") {
        let shifted = Course::new(&demands::shifted(trial.level)).unwrap();
        assert_eq!(Run::play(&shifted, trial.demo.clone()).time, None, "{}", trial.name());
    }
}

#[test]
fn a_clumsy_driver_finishes_each_cups_first_level_nine_times_in_ten_and_the_rest_more_often_than_not() {
    for cup in cups() {
        for trial in cup {
            let Record { finishes, falls, .. } = *trial.clumsy();
            let usual = trial.clumsy().usual_clean_run().unwrap().0.seconds();
            println!("clumsy | {} | {finishes} | {falls} | {usual:.1}", trial.name());
            assert!(finishes > RUNS / 2 && usual <= 39.0, "{}", trial.name());
        }
        assert!(cup[0].clumsy().finishes >= RUNS * 9 / 10, "{}", cup[0].name());
    }
}

#[test]
fn a_clumsy_driver_falls_more_from_cup_to_cup() {
    let falls: Vec<u32> = cups().map(|cup| cup.iter().map(|trial| trial.clumsy().falls).sum()).collect();
    println!("falls by cup, in {RUNS} runs of each level: {falls:?}");
    assert!(falls.is_sorted_by(|earlier, later| earlier < later));
}

#[test]
fn a_clumsy_driver_can_earn_silver_on_the_safe_line_but_never_gold() {
    for trial in trials() {
        let ListedMedals { gold, silver, .. } = trial.listed.medals;
        let best = trial.clumsy().clean_runs[0].0.seconds();
        assert!(gold.unwrap() < best && best <= silver.unwrap(), "{}: {best} s", trial.name());
    }
}

#[test]
fn a_fall_gains_no_time_and_costs_at_most_eight_seconds() {
    for trial in trials() {
        let line = trial.safe_line();
        let (_, seed) = trial.clumsy().usual_clean_run().unwrap();
        let driven = fall_costs::driven(&Lessons::new(&trial.course, &line), seed);
        let estimated = fall_costs::estimated(&trial.course, &trial.solvers_run());
        let [on_safe_line, on_solvers_line] = [driven, estimated].map(|costs| {
            let mut seconds: Vec<f64> = costs.iter().map(|cost| cost.seconds).collect();
            seconds.sort_by(f64::total_cmp);
            let most = seconds[seconds.len() - 1];
            assert!(seconds[0] > 0.0 && most <= 8.0, "{}: {seconds:.1?}", trial.name());
            most
        });
        println!("costliest fall | {} | {on_safe_line:.1} | {on_solvers_line:.1}", trial.name());
    }
}

#[test]
fn no_stretch_is_empty_for_more_than_two_seconds() {
    for trial in trials() {
        let runs = [trial.usual_clumsy_run(), trial.solvers_run()];
        let [on_safe_line, on_solvers_line] = runs.map(|run| emptiness::longest_stretch(&trial.course, &run));
        let longest = on_safe_line.max(on_solvers_line);
        println!("emptiest | {} | {longest:.1}", trial.name());
        assert!(longest <= 2.0, "{}", trial.name());
    }
}
