//! The solver on small levels that each need one thing of it, and on seeded families of them.
//! The built-in levels have their own tests. `SOLVER_SEEDS` sets how many of each family are tried.

use super::*;
use crate::base::dice::Dice;
use crate::ground::testing::bump;
use crate::level::built_in;
use crate::physics::Push;
use crate::race::trials::families::{Family, across, course, line, sample};
use crate::race::{Command, DEADLY_HEIGHT, TIME_LIMIT};

pub(super) fn seeds(usual_count: u64) -> std::ops::Range<u64> {
    0..std::env::var("SOLVER_SEEDS").map_or(usual_count, |count| count.parse().unwrap())
}

pub(super) fn best_held_key(course: &Course) -> Option<Run> {
    let held = |command: Command| Run::play(course, vec![command; TIME_LIMIT.0 as usize]);
    let keys = moves::key_commands().into_iter().filter(|key| key.push != Push::NONE);
    keys.map(held).filter(|run| run.time.is_some()).min_by_key(|run| run.time)
}

#[track_caller]
pub(super) fn assert_keeps_up_with(held: &Run, course: &Course, effort: Effort) {
    let run = solve(course, effort);
    assert!(run.time.is_some() && run.time <= held.time, "{:?} against {:?}", run.time, held.time);
}

fn work_of_a_thorough_solve(course: &Course) -> (u64, Run) {
    let guides = slices::run_to_end(searches::guides(course));
    let mut unwatched = |_| ControlFlow::Continue(());
    let mut searches = Searches::new(course, &guides, Budget::new(course, &mut unwatched));
    assert!(slices::run_to_end(search(&mut searches, Effort::Thorough, |_| {})).is_continue());
    (searches.budget.spent(), searches.into_best())
}

fn assert_takes_skill(course: &Course) -> Run {
    assert_eq!(Run::holding_up(course).time, None);
    let run = solve(course, Effort::Quick);
    assert!(run.time.is_some(), "it got to {}", run.furthest());
    assert_eq!(run.falls, 0);
    assert!(run.commands.iter().all(|command| moves::key_commands().contains(command)));
    run
}

#[test]
fn an_empty_field_is_crossed_as_fast_as_by_holding_up() {
    let course = course(Vec::new());
    assert_eq!(solve(&course, Effort::Quick).time, Some(Run::holding_up(&course).time.unwrap()));
}

#[test]
fn it_leaves_a_dead_end_by_going_backward() {
    let wall = |from, to| line(from, to, 60.0, -900.0);
    let pocket =
        [wall((-900.0, -4000.0), (300.0, -4000.0)), wall((300.0, -4000.0), (300.0, -6100.0))[..50].to_vec()];
    let hook = [wall((900.0, -3000.0), (-300.0, -3000.0)), wall((-300.0, -2000.0), (-300.0, -3000.0))];
    let roof = [wall((-900.0, -1600.0), (300.0, -1600.0)), wall((300.0, -1600.0), (300.0, -2600.0))];
    let run = assert_takes_skill(&course([pocket, hook, roof].concat().concat()));
    let trail: Vec<f64> = run.trail.iter().map(|point| point.position.y).collect();
    let past_the_hook = trail.iter().position(|&y| y > -2000.0).unwrap();
    assert!(trail[past_the_hook..].iter().any(|&y| y < -2600.0));
}

#[test]
fn it_backs_up_for_a_run_at_a_ridge() {
    // The only way in is a gap at the ridge's very foot.
    let fence = line((200.0, -6100.0), (200.0, -4330.0), 50.0, -900.0);
    let roof = line((-900.0, -4150.0), (200.0, -4150.0), 50.0, -900.0);
    let ridge = across(-3950.0, 200.0, -115.0);
    let run = assert_takes_skill(&course([fence, roof, ridge].concat()));
    let beyond_the_fence = run.trail.iter().map(|point| point.position).filter(|at| at.x > 200.0);
    assert!(beyond_the_fence.map(|at| at.y).fold(0.0, f64::min) < -4700.0);
}

#[test]
fn it_finds_the_one_ramp_over_a_trench() {
    let run = assert_takes_skill(&course(
        [across(0.0, 120.0, 220.0), vec![bump(450.0, -120.0, 150.0, -70.0)]].concat(),
    ));
    let over_the_trench = run.trail.iter().find(|point| point.position.y > 0.0).unwrap();
    assert!(over_the_trench.is_airborne && over_the_trench.position.x > 200.0);
}

#[test]
fn it_gives_up_a_marble_that_starts_walled_in() {
    let corners =
        [(-110.0, -5790.0), (110.0, -5790.0), (110.0, -6010.0), (-110.0, -6010.0), (-110.0, -5790.0)];
    let course = course(corners.windows(2).flat_map(|side| line(side[0], side[1], 60.0, -900.0)).collect());
    assert_eq!(solve(&course, Effort::Quick).time, None);
    let run = solve(&course, Effort::Thorough);
    assert!(run.time.is_some() && run.falls == 1, "{:?} with {} falls", run.time, run.falls);
}

#[test]
fn without_a_way_it_tells_how_far_it_got() {
    let run = solve(&course(across(-3000.0, 600.0, 900.0)), Effort::Quick);
    assert_eq!(run.time, None);
    assert!((-3700.0..-3000.0).contains(&run.furthest().y), "{}", run.furthest());
}

#[test]
fn the_same_course_gives_the_same_run() {
    let course = course(vec![bump(0.0, -4000.0, 300.0, 500.0), bump(200.0, 0.0, 400.0, -900.0)]);
    assert!(solve(&course, Effort::Quick) == solve(&course, Effort::Quick));
}

#[test]
fn progress_grows_until_the_watcher_cancels() {
    let mut shares = Vec::new();
    let course = course(Vec::new());
    let search = solve_watched(&course, Effort::Thorough, |progress| {
        shares.push(progress.share);
        if progress.share < 0.1 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(slices::run_to_end(search), None);
    assert!(shares.is_sorted() && shares[shares.len() - 2] < 0.1);
}

#[test]
fn it_keeps_up_with_a_held_key_over_a_ramp() {
    let course = Course::new(&sample("ramp-over-chasm")).unwrap();
    let held = best_held_key(&course).unwrap();
    assert_eq!(held.time, Some(Time { millis: 17_275 }));
    assert_keeps_up_with(&held, &course, Effort::Quick);
    assert_keeps_up_with(&held, &course, Effort::Thorough);
    for seed in seeds(4) {
        let course = self::course(Family::StraightJump.bumps(seed));
        assert_keeps_up_with(&best_held_key(&course).unwrap(), &course, Effort::Quick);
    }
}

#[test]
fn it_keeps_up_with_any_held_key_that_finishes_among_scattered_bumps() {
    let mut dice = Dice::from_seed(1998);
    let mut scattered = || {
        // The walls keep a marble that is pushed aslant on the field.
        let walls = [-720.0, 720.0].map(|x| line((x, -6000.0), (x, 6000.0), 150.0, -500.0));
        let mut bumps = walls.concat();
        for _ in 0..24 {
            let at = dice.vector() * glam::DVec2::new(600.0, 5000.0);
            bumps.push(bump(at.x, at.y, 220.0 + 100.0 * dice.signed(), 150.0 * dice.signed()));
        }
        course(bumps)
    };
    let courses: Vec<Course> = seeds(4).flat_map(|_| [scattered(), scattered(), scattered()]).collect();
    let finished: Vec<_> =
        courses.iter().filter_map(|course| Some((course, best_held_key(course)?))).collect();
    assert!(finished.iter().any(|(_, held)| held.commands[0].push.x != 0), "none is won by a slanting push");
    for (course, held) in finished {
        assert_keeps_up_with(&held, course, Effort::Quick);
    }
}

#[test]
fn it_finds_jumps_and_drops() {
    for family in [Family::SideJump, Family::TwoJumps, Family::SidewaysJump, Family::Drop] {
        for seed in seeds(4) {
            let course = course(family.bumps(seed));
            let run = assert_takes_skill(&course);
            let is_over_a_pit =
                |point: &TrailPoint| course.still_ground().height(point.position.truncate()) < DEADLY_HEIGHT;
            assert!(run.trail.iter().any(is_over_a_pit), "{family:?} {seed}");
        }
    }
}

#[test]
fn it_finds_ways_that_double_back() {
    for family in [Family::Switchback, Family::RunUp] {
        for seed in seeds(4) {
            let run = assert_takes_skill(&course(family.bumps(seed)));
            let mut furthest = f64::NEG_INFINITY;
            let setbacks = run.trail.iter().map(|point| {
                furthest = furthest.max(point.position.y);
                furthest - point.position.y
            });
            assert!(setbacks.fold(0.0, f64::max) > 300.0, "{family:?} {seed}");
        }
    }
}

#[test]
fn it_gives_up_within_four_times_the_work_of_a_usual_solve() {
    let (usual, _) = work_of_a_thorough_solve(&Course::new(&built_in::levels()[1].level).unwrap());
    for name in ["no-way-across", "typical-300-unsolved"] {
        let (work, run) = work_of_a_thorough_solve(&Course::new(&sample(name)).unwrap());
        assert!(run.time.is_none() && work < 4 * usual, "{name}: {work} against {usual}");
    }
}

/// The times are those of release 1's `solve --quick`.
#[test]
fn the_par_time_never_changes() {
    let par = |course: Course| par_time(&course).map(|time| time.millis);
    assert_eq!(par(Course::new(&built_in::levels()[3].level).unwrap()), Some(16_858));
    assert_eq!(par(course(Family::Switchback.bumps(0))), Some(20_428));
    assert_eq!(par(course(Family::SideJump.bumps(0))), Some(17_483));
    assert_eq!(par(Course::new(&sample("ramp-over-chasm")).unwrap()), None);
}
