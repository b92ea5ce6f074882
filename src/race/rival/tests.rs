//! Rivals in whole races: on the five levels, under lag, after knocks, and where only a run or a jump will do.
//! `cargo test rival::tests -- --nocapture` prints the figures, and `RIVAL_RACES` sets how many races make each.

use std::collections::VecDeque;

use glam::DVec3;

use super::*;
use crate::ground::testing::bump;
use crate::level::{Bump, Level, built_in};
use crate::level_tools::generator::{Difficulty, generate};
use crate::physics::Marble;
use crate::race::trials::families::{self, Family};
use crate::race::{MAX_RACERS, Time};

/// 150 ms.
const ROUND_TRIP_TICKS: usize = 18;

struct TestCourse {
    name: String,
    course: Course,
    plan: Arc<RivalPlan>,
}

#[derive(Default)]
struct Tally {
    starts: usize,
    falls: u32,
    /// Sorted.
    times: Vec<Time>,
}

impl Tally {
    fn of(races: impl Iterator<Item = Race>) -> Self {
        let mut tally = Self::default();
        for racer in races.flat_map(|race| race.racers().to_vec()) {
            tally.starts += 1;
            tally.falls += racer.falls;
            tally.times.extend(racer.finish_time());
        }
        tally.times.sort();
        tally
    }

    fn median(&self) -> Time {
        self.times.get(self.times.len() / 2).copied().unwrap_or_default()
    }

    #[track_caller]
    fn expect(&self, what: &str, percent: usize) {
        let Self { starts, falls, times } = self;
        println!("{what}: {} of {starts} finish, {falls} falls, median {} s", times.len(), self.median());
        assert!(100 * times.len() >= percent * starts, "{what}");
    }
}

impl TestCourse {
    fn new(name: &str, level: &Level) -> Self {
        let course = Course::new(level).unwrap();
        Self { name: name.to_owned(), plan: Arc::new(RivalPlan::new(&course)), course }
    }

    fn of(name: &str, bumps: Vec<Bump>) -> Self {
        Self::new(name, &Level { bumps, ..Level::clone(&built_in::levels()[0].level) })
    }

    fn built_in() -> impl Iterator<Item = Self> {
        built_in::levels().iter().map(|each| Self::new(&each.listed.name, &each.level))
    }

    fn line_up(&self, strength: Strength, seed: u64) -> (Race, Vec<Rival>) {
        let seeds = (seed * MAX_RACERS as u64..).take(MAX_RACERS);
        let rivals = seeds.map(|seed| Rival::new(Arc::clone(&self.plan), strength, seed)).collect();
        (Race::on_grid(&self.course, MAX_RACERS, seed as usize, Collisions::On), rivals)
    }

    /// `meddle` is called after each tick.
    fn run(&self, (mut race, mut rivals): (Race, Vec<Rival>), mut meddle: impl FnMut(&mut Race)) -> Race {
        while !race.is_over() {
            let commands =
                rivals.iter_mut().zip(0..).map(|(rival, seat)| rival.command(&self.course, &race, seat));
            race.step(&self.course, &Vec::from_iter(commands));
            meddle(&mut race);
        }
        race
    }

    fn tally(&self, strength: Strength, races: u64) -> Tally {
        Tally::of((0..races).map(|seed| self.run(self.line_up(strength, seed), |_| {})))
    }

    /// As clients do: each sees the race as it was a round trip ago, and predicts from there
    /// with its own commands since, and with the others' last known. It gets a new snapshot every fourth tick.
    fn run_lagging(&self, seed: u64) -> Race {
        let (mut race, mut rivals) = self.line_up(Strength::Expert, seed);
        let mut predictions = vec![race.clone(); MAX_RACERS];
        let mut unconfirmed: VecDeque<(Race, Vec<Command>)> = VecDeque::new();
        let mut known = vec![Command::default(); MAX_RACERS];
        while !race.is_over() {
            let decide =
                |(seat, rival): (usize, &mut Rival)| rival.command(&self.course, &predictions[seat], seat);
            let commands = Vec::from_iter(rivals.iter_mut().enumerate().map(decide));
            unconfirmed.push_back((race.clone(), commands.clone()));
            race.step(&self.course, &commands);
            let has_snapshot = unconfirmed.len() > ROUND_TRIP_TICKS + 3;
            if has_snapshot {
                known = unconfirmed.drain(..4).next_back().unwrap().1;
            }
            for (seat, prediction) in predictions.iter_mut().enumerate() {
                if has_snapshot {
                    prediction.clone_from(&unconfirmed[0].0);
                }
                for (_, commands) in unconfirmed.range(if has_snapshot { 0 } else { unconfirmed.len() - 1 }..)
                {
                    let mut guessed = known.clone();
                    guessed[seat] = commands[seat];
                    prediction.step(&self.course, &guessed);
                }
            }
        }
        race
    }
}

fn races() -> u64 {
    std::env::var("RIVAL_RACES").map_or(2, |count| count.parse().unwrap())
}

/// A row of bumps right across the field.
fn barrier(y: f64, radius: f64, height: f64) -> impl Iterator<Item = Bump> {
    let spacing = (0.6 * radius) as usize;
    (-900..=900).step_by(spacing).map(move |x| bump(x.into(), y, radius, height))
}

#[test]
fn each_strength_finishes_the_five_levels_and_beats_the_one_below() {
    for test_course in TestCourse::built_in() {
        let medians = Strength::ALL.map(|strength| {
            let tally = test_course.tally(strength, races());
            tally.expect(
                &format!("{}, {strength:?}", test_course.name),
                if strength == Strength::Expert { 98 } else { 90 },
            );
            tally.median().seconds()
        });
        assert!(medians.is_sorted_by(|weaker, stronger| *weaker > stronger + 2.0), "{}", test_course.name);
    }
}

#[test]
fn experts_finish_on_predictions_at_150_ms() {
    for test_course in TestCourse::built_in() {
        let tally = Tally::of((0..races()).map(|seed| test_course.run_lagging(seed)));
        tally.expect(&format!("{}, Expert at 150 ms", test_course.name), 98);
    }
}

#[test]
fn experts_recover_from_a_hard_knock_every_two_seconds() {
    for test_course in TestCourse::built_in() {
        let mut dice = Dice::from_seed(1998);
        let mut knock = |race: &mut Race| {
            let is_due = race.tick().0.is_multiple_of(240);
            for racer in race.racers.iter_mut().filter(|racer| is_due && racer.status == Status::Racing) {
                racer.marble.velocity += dice.vector().normalize().extend(0.0) * 300.0;
            }
        };
        let tally = Tally::of(
            (0..races()).map(|seed| test_course.run(test_course.line_up(Strength::Expert, seed), &mut knock)),
        );
        tally.expect(&format!("{}, Expert knocked", test_course.name), 90);
    }
}

#[test]
fn experts_finish_generated_levels() {
    for difficulty in Difficulty::RANGE {
        let race = |seed| {
            let test_course = TestCourse::new("", &generate(seed, Difficulty::new(difficulty)));
            test_course.run(test_course.line_up(Strength::Expert, seed), |_| {})
        };
        Tally::of((0..races().div_ceil(2)).map(race)).expect(&format!("Difficulty {difficulty}, Expert"), 85);
    }
}

#[test]
fn each_strength_backs_up_for_a_run_at_the_glaciers_ridge() {
    const FOOT: f64 = 660.0;
    let test_course = TestCourse::built_in().find(|test_course| test_course.name == "Glacier").unwrap();
    for (strength, x) in Strength::ALL.into_iter().flat_map(|strength| [-400.0, 180.0].map(|x| (strength, x)))
    {
        let race = Race::new(&[Marble::resting(&test_course.course.still_ground(), DVec2::new(x, FOOT))]);
        let mut rearmost = FOOT;
        let race =
            test_course.run((race, vec![Rival::new(Arc::clone(&test_course.plan), strength, 1)]), |race| {
                rearmost = rearmost.min(race.first().marble.position.y);
            });
        assert!(race.first().finish_time().is_some() && race.first().falls == 0, "{strength:?} from x = {x}");
        assert!(rearmost < FOOT - 400.0);
    }
}

#[test]
fn most_jump_a_chasm_that_has_one_ramp() {
    let ramp = [250.0, 350.0].map(|x| bump(x, -105.0, 130.0, -36.0));
    let test_course = TestCourse::of("Chasm", barrier(0.0, 92.0, 200.0).chain(ramp).collect());
    for (strength, percent) in Strength::ALL.into_iter().zip([85, 90, 98]) {
        test_course.tally(strength, races()).expect(&format!("Chasm, {strength:?}"), percent);
    }
}

#[test]
fn most_take_a_ramp_that_needs_top_speed() {
    let test_course = TestCourse::new("Ramp", &families::sample("ramp-over-chasm"));
    for (strength, percent) in Strength::ALL.into_iter().zip([60, 75, 90]) {
        test_course.tally(strength, 2 * races()).expect(&format!("Ramp at top speed, {strength:?}"), percent);
    }
}

#[test]
fn most_find_jumps_drops_and_ways_that_double_back() {
    for family in Family::ALL {
        let tracks = Vec::from_iter((0..races()).map(|seed| TestCourse::of("", family.bumps(seed))));
        for (strength, percent) in Strength::ALL.into_iter().zip([75, 80, 95]) {
            let races = tracks
                .iter()
                .zip(0..)
                .map(|(test_course, seed)| test_course.run(test_course.line_up(strength, seed), |_| {}));
            Tally::of(races).expect(&format!("{family:?}, {strength:?}"), percent);
        }
    }
}

#[test]
fn a_way_that_leads_back_down_the_course_is_found() {
    let wall = |from: DVec2, to: DVec2| {
        let steps = (from.distance(to) / 50.0) as u32;
        (0..=steps)
            .map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)))
            .map(|at| bump(at.x, at.y, 80.0, -600.0))
    };
    let walls = [
        [-750.0, 900.0, 250.0, 900.0],
        [250.0, 900.0, 250.0, 0.0],
        [-250.0, 400.0, -250.0, -500.0],
        [-250.0, -500.0, 750.0, -500.0],
    ];
    let bumps = walls.into_iter().flat_map(|[a, b, c, d]| wall(DVec2::new(a, b), DVec2::new(c, d)));
    TestCourse::of("Hairpin", bumps.collect()).tally(Strength::Expert, 1).expect("Hairpin, Expert", 100);
}

#[test]
fn a_trapped_rival_gives_up_and_goes_on() {
    let fence = (0..12).map(|post| DVec2::from_angle(f64::from(post) * std::f64::consts::TAU / 12.0) * 110.0);
    let test_course = TestCourse::of("Pen", fence.map(|at| bump(at.x, at.y, 70.0, -500.0)).collect());
    let race = Race::new(&[Marble::resting(&test_course.course.still_ground(), DVec2::ZERO)]);
    let race = test_course
        .run((race, vec![Rival::new(Arc::clone(&test_course.plan), Strength::Skilled, 0)]), |_| {});
    assert!(race.first().falls == 1 && race.first().finish_time().is_some(), "{race:?}");
}

#[test]
fn a_level_that_nobody_can_finish_ends_in_time_outs() {
    let test_course = TestCourse::of("Wall", barrier(-3000.0, 150.0, -900.0).collect());
    let race = test_course.run(test_course.line_up(Strength::Novice, 0), |_| {});
    assert!(
        race.racers()
            .iter()
            .all(|racer| racer.status == Status::TimedOut && racer.marble.position.y > -5500.0)
    );
}

#[test]
fn they_take_different_lines_and_the_same_seeds_give_the_same_race() {
    let test_course = TestCourse::built_in().next().unwrap();
    let mut halfway: [Option<DVec3>; MAX_RACERS] = Default::default();
    let race = test_course.run(test_course.line_up(Strength::Skilled, 0), |race| {
        for (seen, racer) in halfway.iter_mut().zip(race.racers()) {
            *seen = seen.or(Some(racer.marble.position).filter(|at| at.y > 0.0));
        }
    });
    let mut lanes = halfway.map(|at| at.unwrap().x);
    lanes.sort_by(f64::total_cmp);
    assert!(lanes[MAX_RACERS - 1] - lanes[0] > 300.0, "{lanes:?}");
    assert_eq!(race, test_course.run(test_course.line_up(Strength::Skilled, 0), |_| {}));
}
