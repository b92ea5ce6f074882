//! Whole races of rivals, for their tests.
//! `cargo test race::rival -- --nocapture` prints the figures, and `RIVAL_RACES` sets how many races make each.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Rival, RivalPlan, Strength};
use crate::base::dice::Dice;
use crate::level::{Bump, Level, built_in};
use crate::physics::Marble;
use crate::race::{Collisions, Command, Course, MAX_RACERS, Race, Status, Time};

/// 150 ms.
const ROUND_TRIP_TICKS: usize = 18;

pub struct TestCourse {
    pub name: String,
    pub course: Course,
    pub plan: Arc<RivalPlan>,
}

#[derive(Default)]
pub struct Tally {
    pub starts: usize,
    pub falls: u32,
    /// Sorted.
    pub times: Vec<Time>,
}

impl Tally {
    pub fn of(races: impl Iterator<Item = Race>) -> Self {
        let mut tally = Self::default();
        for racer in races.flat_map(|race| race.racers().to_vec()) {
            tally.starts += 1;
            tally.falls += racer.falls;
            tally.times.extend(racer.finish_time());
        }
        tally.times.sort();
        tally
    }

    pub fn median(&self) -> Time {
        self.times.get(self.times.len() / 2).copied().unwrap_or_default()
    }

    #[track_caller]
    pub fn expect(&self, what: &str, percent: usize) {
        let Self { starts, falls, times } = self;
        println!("{what}: {} of {starts} finish, {falls} falls, median {} s", times.len(), self.median());
        assert!(100 * times.len() >= percent * starts, "{what}");
    }
}

impl TestCourse {
    pub fn new(name: &str, level: &Level) -> Self {
        let course = Course::new(level).unwrap();
        Self { name: name.to_owned(), plan: Arc::new(RivalPlan::new(&course)), course }
    }

    pub fn of(name: &str, bumps: Vec<Bump>) -> Self {
        Self::new(name, &Level { bumps, ..Level::clone(&built_in::levels()[0].level) })
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        built_in::levels().iter().map(|each| Self::new(&each.listed.name, &each.level))
    }

    pub fn line_up(&self, strength: Strength, seed: u64) -> (Race, Vec<Rival>) {
        let seeds = (seed * MAX_RACERS as u64..).take(MAX_RACERS);
        let rivals = seeds.map(|seed| Rival::new(Arc::clone(&self.plan), strength, seed)).collect();
        (Race::on_grid(&self.course, MAX_RACERS, seed as usize, Collisions::On), rivals)
    }

    /// `meddle` is called after each tick.
    pub fn run(&self, (mut race, mut rivals): (Race, Vec<Rival>), mut meddle: impl FnMut(&mut Race)) -> Race {
        while !race.is_over() {
            let commands =
                rivals.iter_mut().zip(0..).map(|(rival, seat)| rival.command(&self.course, &race, seat));
            race.step(&self.course, &Vec::from_iter(commands));
            meddle(&mut race);
        }
        race
    }

    pub fn tally(&self, strength: Strength, races: u64) -> Tally {
        Tally::of((0..races).map(|seed| self.run(self.line_up(strength, seed), |_| {})))
    }

    pub fn alone(&self, marble: Marble, strength: Strength, seed: u64) -> (Race, Vec<Rival>) {
        (Race::new(&[marble]), vec![Rival::new(Arc::clone(&self.plan), strength, seed)])
    }

    /// Every two seconds each Expert is hit at 300 units/s, from any side.
    pub fn tally_knocked(&self, races: u64) -> Tally {
        let mut dice = Dice::from_seed(1998);
        let mut knock = |race: &mut Race| {
            let is_due = race.tick().0.is_multiple_of(240);
            for racer in race.racers.iter_mut().filter(|racer| is_due && racer.status == Status::Racing) {
                racer.marble.velocity += dice.vector().normalize().extend(0.0) * 300.0;
            }
        };
        Tally::of((0..races).map(|seed| self.run(self.line_up(Strength::Expert, seed), &mut knock)))
    }

    /// As clients do: each sees the race as it was a round trip ago, and predicts from there
    /// with its own commands since, and with the others' last known. It gets a new snapshot every fourth tick.
    pub fn run_lagging(&self, seed: u64) -> Race {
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

pub fn races() -> u64 {
    std::env::var("RIVAL_RACES").map_or(2, |count| count.parse().unwrap())
}
