//! One race of a room, as the server runs it: the only copy that counts.
//! It keeps to the clock, whatever has or has not arrived from the players.

use std::sync::Arc;

use super::input_buffer::InputBuffer;
use crate::net::outbox::Peer;
use crate::net::protocol::{COUNTDOWN, Inputs, Lineup, RacerResult, Rules};
use crate::net::room::Occupant;
use crate::net::snapshot::Snapshot;
use crate::net::{Moment, NetLevel};
use crate::physics::tuning::TICK;
use crate::race::rival::Rival;
use crate::race::{Command, Race, Status, Tick};

/// 30 snapshots a second.
const SNAPSHOT_TICKS: u32 = 4;

enum SeatControl {
    Player(InputBuffer),
    /// `None` until the level's plan is made.
    Bot(Option<Box<Rival>>),
}

pub struct ServerRace {
    number: u32,
    net_level: NetLevel,
    rules: Rules,
    seats: Vec<Occupant>,
    controls: Vec<SeatControl>,
    /// Those of the last step.
    commands: Vec<Command>,
    race: Race,
    /// When the countdown began.
    beginning: Moment,
    snapshots: u32,
}

impl ServerRace {
    pub fn new(number: u32, net_level: NetLevel, seats: Vec<Occupant>, rules: Rules, now: Moment) -> Self {
        let control = |seat: &Occupant| {
            seat.peer.map_or(SeatControl::Bot(None), |_| SeatControl::Player(InputBuffer::default()))
        };
        Self {
            race: Race::on_grid(net_level.course(), seats.len(), number as usize, rules.collisions),
            controls: seats.iter().map(control).collect(),
            commands: vec![Command::default(); seats.len()],
            beginning: now,
            snapshots: 0,
            number,
            net_level,
            rules,
            seats,
        }
    }

    pub fn lineup(&self, peer: Peer) -> Lineup {
        Lineup {
            heat: self.number,
            seats: self.seats.iter().map(|seat| seat.entrant.clone()).collect(),
            own_seat: self.seat_of(peer),
            collisions: self.rules.collisions,
        }
    }

    /// What to add to the sender's clock, in milliseconds, to get the time since the countdown began
    /// at which its datagram arrives.
    pub fn arrival_of(&self, inputs: &Inputs, now: Moment) -> i64 {
        now.saturating_sub(self.beginning).as_millis() as i64 - i64::from(inputs.sent_millis)
    }

    pub fn receive(&mut self, peer: Peer, inputs: &Inputs) {
        if let Some(SeatControl::Player(input_buffer)) =
            self.seat_of(peer).map(|seat| &mut self.controls[seat])
        {
            input_buffer.receive(inputs, self.race.tick());
        }
    }

    pub fn retire(&mut self, peer: Peer) {
        if let Some(seat) = self.seat_of(peer) {
            self.race.retire(seat);
        }
    }

    /// Takes the steps that are due. Returns a snapshot if one is due too, and always after the last step.
    pub fn advance(&mut self, now: Moment) -> Option<Snapshot> {
        let elapsed = now.saturating_sub(self.beginning);
        let due = Tick((elapsed.saturating_sub(COUNTDOWN).as_secs_f64() / TICK) as u32);
        while self.race.tick() < due && !self.race.is_over() {
            self.step();
        }
        let snapshots = (elapsed.as_secs_f64() / TICK) as u32 / SNAPSHOT_TICKS;
        let is_due = self.snapshots < snapshots || self.race.is_over();
        self.snapshots = snapshots;
        let turn = snapshots as usize;
        is_due.then(|| Snapshot::of(self.number, self.net_level.course(), &self.race, &self.commands, turn))
    }

    pub fn heat(&self) -> u32 {
        self.number
    }

    pub fn is_over(&self) -> bool {
        self.race.is_over()
    }

    pub fn places(&self) -> Vec<RacerResult> {
        let place = |seat: usize| {
            let racer = &self.race.racers()[seat];
            RacerResult {
                seat,
                entrant: self.seats[seat].entrant.clone(),
                time: racer.finish_time(),
                falls: racer.falls,
                has_left: racer.status == Status::Retired,
            }
        };
        self.race.standings(self.net_level.course()).into_iter().map(place).collect()
    }

    fn step(&mut self) {
        let course = self.net_level.course();
        let next = Tick(self.race.tick().0 + 1);
        for (seat, (control, command)) in self.controls.iter_mut().zip(&mut self.commands).enumerate() {
            match control {
                SeatControl::Player(input_buffer) => *command = input_buffer.command(next),
                SeatControl::Bot(Some(rival)) => *command = rival.command(course, &self.race, seat),
                SeatControl::Bot(waiting) => {
                    let seed = u64::from(self.number) << 8 | seat as u64;
                    let rival = |plan| Box::new(Rival::new(Arc::clone(plan), self.rules.strength, seed));
                    *waiting = self.net_level.plan_if_made().map(rival);
                }
            }
        }
        self.race.step(course, &self.commands);
    }

    fn seat_of(&self, peer: Peer) -> Option<usize> {
        self.seats.iter().position(|seat| seat.peer == Some(peer))
    }
}
