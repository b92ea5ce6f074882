//! A stand-in for a beginner: it has only the arrow keys, sees 200 ms late and misjudges where it is.
//! It drives every level alike. All that it is told of one is its safe line.

mod lessons;
mod steering;
mod timing;

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::physics::tuning::TICK;
use crate::physics::{Marble, Push};
use crate::race::{Command, Race, Status, Time};
pub use lessons::Lessons;
use steering::Steering;

const DELAY_TICKS: usize = 24;
/// It changes keys at most every 100 ms.
const TICKS_PER_DECISION: u32 = 12;
/// Its idea of its own x drifts by up to this many units a decision, and keeps this share of the last error.
const MISJUDGEMENT: f64 = 22.0;
const MISJUDGEMENT_KEPT: f64 = 0.9;
/// The share of decisions at which it is too slow to move its fingers.
const LAPSES: f64 = 0.15;
/// In units/s: the speed that it likes on a straight, at the least and at the most.
const CRUISE: [f64; 2] = [480.0, 620.0];
/// It misses a speed that the line gives by up to this share,
const SPEED_ERROR: f64 = 0.06;
/// and the moment at which moving ground will let it through by up to this many seconds.
const TIMING_ERROR: f64 = 0.3;
/// After this many decisions without a gain it gives up.
const MOST_STALLED: u32 = 80;

/// What it sees of one moment.
#[derive(Clone, Copy)]
struct Sight {
    marble: Marble,
    rings_taken: usize,
    seconds: f64,
}

impl Sight {
    fn of(race: &Race) -> Self {
        let racer = race.first();
        Self { marble: racer.marble, rings_taken: racer.rings_taken(), seconds: race.tick().seconds() }
    }

    fn at(&self) -> DVec2 {
        self.marble.position.xy()
    }

    fn speed(&self) -> f64 {
        self.marble.velocity.xy().length()
    }
}

/// The driver in the middle of a race.
#[derive(Clone)]
pub struct Attempt<'a> {
    pub race: Race,
    /// In all, at places where its line says to wait.
    pub seconds_waited: f64,
    steering: Steering<'a>,
    random: Pcg32,
    misjudgement: f64,
    /// In seconds. It is drawn anew for each crossing.
    timing_error: Option<f64>,
    seconds_at_crossing: f64,
    sights: VecDeque<Sight>,
    held: Command,
}

impl<'a> Attempt<'a> {
    pub fn new(lessons: &'a Lessons<'a>, seed: u64) -> Self {
        let mut random = Pcg32::new(seed, 1998);
        let haste = chance(&mut random);
        let cruise = CRUISE[0] + (CRUISE[1] - CRUISE[0]) * haste;
        let race = Race::solo(lessons.course);
        Self {
            seconds_waited: 0.0,
            steering: Steering::new(lessons, cruise, 1.0 + SPEED_ERROR * (2.0 * haste - 1.0)),
            random,
            misjudgement: 0.0,
            timing_error: None,
            seconds_at_crossing: 0.0,
            sights: VecDeque::from([Sight::of(&race); DELAY_TICKS]),
            held: Command::default(),
            race,
        }
    }

    /// After a fall, it lets the ground move on for some ticks, and from then on makes other errors.
    pub fn pause(&mut self, ticks: u32) {
        self.random = Pcg32::new(ticks.into(), 16);
        for _ in 0..ticks {
            self.sights.pop_front();
            self.sights.push_back(Sight::of(&self.race));
            self.press(Command::default());
            if self.race.first().status == Status::Parked {
                self.seconds_waited += TICK;
            }
        }
    }

    /// How far along its line it thinks it is, as the index of a point.
    pub fn progress(&self) -> usize {
        self.steering.index
    }

    /// One tick. Returns what it pressed.
    pub fn step(&mut self) -> Command {
        self.sights.push_back(Sight::of(&self.race));
        let seen = self.sights.pop_front().unwrap();
        if matches!(self.race.first().status, Status::Held(_)) {
            self.held = Command::default();
        } else if self.race.tick().0.is_multiple_of(TICKS_PER_DECISION) {
            self.held = self.decide(seen);
        }
        self.press(self.held);
        self.held
    }

    /// One tick, in which it falls wherever it is.
    pub fn give_up(&mut self) {
        self.press(Command { push: Push::NONE, give_up: true });
    }

    fn press(&mut self, command: Command) {
        let falls = self.race.first().falls;
        self.race.step(self.steering.lessons.course, &[command]);
        if self.race.first().falls > falls {
            self.steering.begin_again(self.race.first().marble.position.xy());
            self.seconds_at_crossing = 0.0;
        }
    }

    fn decide(&mut self, mut seen: Sight) -> Command {
        let drift = (2.0 * chance(&mut self.random) - 1.0) * MISJUDGEMENT;
        self.misjudgement = self.misjudgement * MISJUDGEMENT_KEPT + drift;
        let true_sight = seen;
        seen.marble.position.x += self.misjudgement;
        self.steering.find_itself(&seen);
        if self.steering.decisions_stalled > MOST_STALLED {
            return Command { push: Push::NONE, give_up: true };
        }
        if self.steering.is_at_crossing(&seen) {
            self.judge_crossing(true_sight);
        }
        if chance(&mut self.random) < LAPSES {
            return self.held;
        }
        self.steering.keys(&seen).into()
    }

    fn judge_crossing(&mut self, mut seen: Sight) {
        let random = &mut self.random;
        seen.seconds +=
            *self.timing_error.get_or_insert_with(|| TIMING_ERROR * (chance(random) - chance(random)));
        if timing::dares(&self.steering, &seen, self.held.push, self.seconds_at_crossing) {
            self.steering.go_across();
            self.timing_error = None;
            self.seconds_at_crossing = 0.0;
            return;
        }
        let interval = f64::from(TICKS_PER_DECISION) * TICK;
        self.seconds_waited += interval;
        if self.steering.is_waiting() {
            self.seconds_at_crossing += interval;
        }
    }
}

fn chance(random: &mut Pcg32) -> f64 {
    f64::from(random.next_u32()) / f64::from(u32::MAX)
}

/// What came of many attempts.
pub struct Record {
    pub runs: usize,
    pub finishes: usize,
    pub falls: u32,
    /// Of the finishes without a fall, the fastest first, each with its seed.
    pub clean_runs: Vec<(Time, u64)>,
}

impl Record {
    pub fn of(lessons: &Lessons, runs: usize) -> Self {
        let mut record = Self { runs, finishes: 0, falls: 0, clean_runs: Vec::new() };
        for seed in 0..runs as u64 {
            let mut attempt = Attempt::new(lessons, seed);
            while !attempt.race.is_over() {
                attempt.step();
            }
            let racer = attempt.race.first();
            record.falls += racer.falls;
            if let Some(time) = racer.finish_time() {
                record.finishes += 1;
                if racer.falls == 0 {
                    record.clean_runs.push((time, seed));
                }
            }
        }
        record.clean_runs.sort();
        record
    }

    /// The time and the seed of its median run without a fall.
    pub fn usual_clean_run(&self) -> Option<(Time, u64)> {
        self.clean_runs.get(self.clean_runs.len() / 2).copied()
    }
}
