//! The solver on small levels that each need one thing of it.
//! The built-in levels have their own tests.

use glam::DVec2;

use super::*;
use crate::ground::testing::bump;
use crate::level::{Bump, Color, Level};

fn course(bumps: impl IntoIterator<Item = Bump>) -> Course {
    let grey = Color([128; 3]);
    Course::new(&Level { even: grey, odd: grey, marble: grey, bumps: bumps.into_iter().collect() }).unwrap()
}

/// Bumps half a radius apart, which make an even wall or trench.
fn line(from: (f64, f64), to: (f64, f64), radius: f64, height: f64) -> impl Iterator<Item = Bump> {
    let (from, to) = (DVec2::from(from), DVec2::from(to));
    let gaps = (2.0 * from.distance(to) / radius).ceil();
    (0..=gaps as u32).map(move |step| {
        let at = from.lerp(to, f64::from(step) / gaps);
        bump(at.x, at.y, radius, height)
    })
}

fn across(y: f64, radius: f64, height: f64) -> impl Iterator<Item = Bump> {
    line((-900.0, y), (900.0, y), radius, height)
}

fn assert_takes_skill(course: &Course) -> Run {
    assert_eq!(Run::holding_up(course).time, None);
    let run = solve(course, Effort::Quick);
    assert!(run.time.is_some(), "it got to {}", run.furthest());
    assert_eq!(run.falls, 0);
    run
}

#[test]
fn an_empty_field_is_crossed_as_fast_as_by_holding_up() {
    let course = course([]);
    assert_eq!(solve(&course, Effort::Quick).time, Some(Run::holding_up(&course).time.unwrap()));
}

#[test]
fn it_leaves_a_dead_end_by_going_backward() {
    let wall = |from, to| line(from, to, 60.0, -900.0);
    let pocket =
        wall((-900.0, -4000.0), (300.0, -4000.0)).chain(wall((300.0, -4000.0), (300.0, -6100.0)).take(50));
    let hook = wall((900.0, -3000.0), (-300.0, -3000.0)).chain(wall((-300.0, -2000.0), (-300.0, -3000.0)));
    let roof = wall((-900.0, -1600.0), (300.0, -1600.0)).chain(wall((300.0, -1600.0), (300.0, -2600.0)));
    let run = assert_takes_skill(&course(pocket.chain(hook).chain(roof)));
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
    let run = assert_takes_skill(&course(fence.chain(roof).chain(ridge)));
    let beyond_the_fence = run.trail.iter().map(|point| point.position).filter(|at| at.x > 200.0);
    assert!(beyond_the_fence.map(|at| at.y).fold(0.0, f64::min) < -4700.0);
}

#[test]
fn it_finds_the_one_ramp_over_a_trench() {
    let run =
        assert_takes_skill(&course(across(0.0, 120.0, 220.0).chain([bump(450.0, -120.0, 150.0, -70.0)])));
    let over_the_trench = run.trail.iter().find(|point| point.position.y > 0.0).unwrap();
    assert!(over_the_trench.is_airborne && over_the_trench.position.x > 200.0);
}

#[test]
fn it_gives_up_a_marble_that_starts_walled_in() {
    let corners =
        [(-110.0, -5790.0), (110.0, -5790.0), (110.0, -6010.0), (-110.0, -6010.0), (-110.0, -5790.0)];
    let course = course(corners.windows(2).flat_map(|side| line(side[0], side[1], 60.0, -900.0)));
    assert_eq!(solve(&course, Effort::Quick).time, None);
    let search = Search { width: 14, temper: Wary, falls: Falls::Allowed };
    let commands = search.run(&course, None, &mut |_| ControlFlow::Continue(())).continue_value().unwrap();
    let run = Run::play(&course, commands);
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
    let course = course([bump(0.0, -4000.0, 300.0, 500.0), bump(200.0, 0.0, 400.0, -900.0)]);
    assert!(solve(&course, Effort::Quick) == solve(&course, Effort::Quick));
}

#[test]
fn progress_grows_until_the_watcher_cancels() {
    let mut shares = Vec::new();
    let run = solve_watched(&course([]), Effort::Thorough, |progress| {
        shares.push(progress.share);
        if progress.share < 0.1 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(run, None);
    assert!(shares.is_sorted() && shares[shares.len() - 2] < 0.1);
}
