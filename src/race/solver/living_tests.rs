//! The solver on levels with rings, discs and moving ground. `SOLVER_SEEDS` sets how many of each family are tried.

use glam::{DVec2, Vec3Swizzles};

use super::guide::Guide;
use super::route::RouteGuide;
use super::step_costs::GuideStyle;
use super::tests::{assert_keeps_up_with, best_held_key, seeds};
use super::*;
use crate::ground::testing::bump;
use crate::level::{Bump, Disc, DiscKind, Extra, Level, Motion, Mover, Ring};
use crate::race::trials::families::{across, level};
use crate::race::trials::living::Living;

fn course(bumps: Vec<Bump>, extras: &[Extra]) -> Course {
    let start = Extra::Start(DVec2::new(0.0, 3500.0));
    Course::new(&Level { extras: [&[start], extras].concat(), ..level(bumps) }).unwrap()
}

fn ring(x: f64, y: f64, radius: f64) -> Extra {
    Extra::Ring(Ring { center: DVec2::new(x, y), radius })
}

fn route(course: &Course) -> RouteGuide<'_> {
    slices::run_to_end(RouteGuide::new(course, GuideStyle::Cautious, &[]))
}

#[track_caller]
fn finish(course: &Course, effort: Effort, name: &str) -> Run {
    let run = solve(course, effort);
    assert!(run.time.is_some() && run.falls == 0, "{name}: {} falls, got to {}", run.falls, run.furthest());
    assert!(run.commands.iter().all(|command| moves::key_commands().contains(command)), "{name}");
    assert!(run == Run::play(course, run.commands.clone()), "{name}");
    run
}

#[test]
fn it_finishes_each_family_without_a_fall() {
    for family in Living::ALL {
        for seed in seeds(2) {
            finish(&family.course(seed), Effort::Quick, &format!("{family:?} {seed}"));
        }
    }
}

#[test]
fn a_route_over_open_ground_is_straight_to_each_ring() {
    let course = course(Vec::new(), &[ring(500.0, 5000.0, 20.0), ring(-500.0, 4600.0, 20.0)]);
    let route = route(&course);
    let places = [DVec2::new(0.0, 3500.0), DVec2::new(500.0, 5000.0), DVec2::new(-500.0, 4600.0)];
    for (leg, &[from, to]) in places.array_windows().enumerate() {
        assert!(route.heading(leg, from).angle_to(to - from).abs() < 0.05, "leg {leg}");
        // By steps in eight directions alone, it would be 8% longer.
        let halfway = from.midpoint(to);
        let stretch = (route.distance(leg, from) - route.distance(leg, halfway)) / from.distance(halfway);
        assert!((stretch - 1.0).abs() < 0.02, "leg {leg}: {stretch}");
    }
}

#[test]
fn a_route_leads_back_to_a_spring_rather_than_into_a_chasm() {
    let center = DVec2::new(400.0, 4500.0);
    let spring = Extra::Disc(Disc { center, radius: 60.0, kind: DiscKind::Spring { height: 300.0 } });
    let course = course(across(4900.0, 250.0, 400.0), &[spring]);
    let at = DVec2::new(-400.0, 4600.0);
    assert!(route(&course).heading(0, at).angle_to(center - at).abs() < 0.1);
}

#[test]
fn its_run_over_a_bridge_fails_if_the_bridge_is_half_a_period_late() {
    let mut level = Living::Bridge.level(0);
    let run = finish(&Course::new(&level).unwrap(), Effort::Quick, "bridge");
    for extra in &mut level.extras {
        if let Extra::Mover(mover) = extra {
            mover.phase += 0.5;
        }
    }
    assert!(Run::play(&Course::new(&level).unwrap(), run.commands).falls > 0);
}

#[test]
fn it_waits_as_long_as_it_must() {
    // The hole spans the field, and is shallow enough only from about 17 s on.
    let hole = |bump| Extra::Mover(Mover { bump, motion: Motion::Pulse, period: 40.0, phase: 0.5 });
    let holes: Vec<Extra> = across(4800.0, 450.0, 400.0).into_iter().map(hole).collect();
    let time = finish(&course(Vec::new(), &holes), Effort::Quick, "slow hole").time.unwrap();
    assert!((15.0..21.0).contains(&time.seconds()), "{time}");
}

#[test]
fn it_keeps_up_with_a_held_key_through_rings_and_over_a_boost() {
    let kind = DiscKind::Boost { heading: 0.0 };
    let boost = Extra::Disc(Disc { center: DVec2::new(0.0, 4000.0), radius: 80.0, kind });
    let course = course(vec![bump(0.0, 4600.0, 200.0, -60.0)], &[boost, ring(0.0, 5000.0, 5.0)]);
    assert_keeps_up_with(&best_held_key(&course).unwrap(), &course, Effort::Quick);
}

#[test]
fn a_thorough_search_gains_on_a_quick_one_where_a_level_takes_skill() {
    let course = Living::IceBend.course(0);
    assert!(
        finish(&course, Effort::Thorough, "thorough").time < finish(&course, Effort::Quick, "quick").time
    );
}

#[test]
fn polishing_alone_gains_on_a_narrow_beam() {
    let course = Living::Slalom.course(0);
    let guides = slices::run_to_end(searches::guides(&course));
    let mut unwatched = |_| ControlFlow::Continue(());
    let mut searches = Searches::new(&course, &guides, Budget::new(&course, &mut unwatched));
    assert!(slices::run_to_end(searches.follow_guide(GuideStyle::Cautious, 14)).is_continue());
    let rough = searches.best().time.unwrap();
    assert!(slices::run_to_end(searches.polish(30, 100.0)).is_continue());
    assert!(searches.best().time.unwrap() < rough);
}

#[test]
fn it_tells_how_near_it_got_to_a_ring_out_of_reach() {
    let rings = [ring(300.0, 4200.0, 80.0), ring(0.0, 2000.0, 80.0)];
    let run = solve(&course(across(2600.0, 600.0, 900.0), &rings), Effort::Quick);
    assert_eq!((run.time, run.rings_taken()), (None, 1));
    assert!(run.furthest().xy().distance(DVec2::new(0.0, 2000.0)) < 1250.0, "{}", run.furthest());
}
