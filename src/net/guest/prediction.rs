//! The race as a player sees it: the last snapshot, stepped on to the present with the player's own commands
//! and everybody else's last push. A correction moves the marbles at once, but they are drawn easing there.

use std::collections::BTreeMap;

use glam::DVec3;

use super::clock::{RaceClock, SENDING_GAP};
use super::event_filter::EventFilter;
use crate::net::protocol::{Inputs, Lineup, MAX_LEAD, REPEATED_COMMANDS};
use crate::net::snapshot::Snapshot;
use crate::net::{Moment, NetLevel};
use crate::physics::tuning::TICK;
use crate::race::{Command, Course, Event, EventKind, Race, Tick};

/// The share of a drawing offset that is left after a tick: a third after a tenth of a second.
const EASING: f64 = 0.91;
/// Units. A larger drawing offset is dropped, so the marble is seen to jump.
const LONGEST_EASE: f64 = 250.0;
/// After the results the marbles roll to a stop and the confetti falls, with no snapshot to go by.
const MAX_LEAD_AFTER_RESULTS: Tick = Tick(4 * MAX_LEAD.0);

/// How far a snapshot moved the player's own marble.
#[derive(Clone, Copy, Debug)]
pub struct Correction {
    pub distance: f64,
    /// The tick of the snapshot that the prediction had gone on from.
    pub since: Tick,
}

pub struct Prediction {
    pub net_level: NetLevel,
    pub lineup: Lineup,
    race: Race,
    /// As the last snapshot had it.
    confirmed: Race,
    guesses: Vec<Command>,
    /// Each by the tick that it leads to.
    own_commands: BTreeMap<Tick, Command>,
    /// From each marble to where it is drawn.
    offsets: Vec<DVec3>,
    clock: RaceClock,
    event_filter: EventFilter,
    last_sent: Option<Moment>,
    has_ended: bool,
}

impl Prediction {
    pub fn new(net_level: NetLevel, lineup: Lineup, now: Moment) -> Self {
        let seats = lineup.seats.len();
        let race = Race::on_grid(net_level.course(), seats, lineup.heat as usize, lineup.collisions);
        Self {
            confirmed: race.clone(),
            race,
            guesses: vec![Command::default(); seats],
            own_commands: BTreeMap::new(),
            offsets: vec![DVec3::ZERO; seats],
            clock: RaceClock::new(now),
            event_filter: EventFilter::default(),
            last_sent: None,
            has_ended: false,
            net_level,
            lineup,
        }
    }

    pub fn course(&self) -> &Course {
        self.net_level.course()
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    /// From each marble to where it is to be drawn.
    #[cfg(feature = "client")]
    pub fn offsets(&self) -> &[DVec3] {
        &self.offsets
    }

    /// Since the start; negative during the countdown.
    pub fn seconds(&self) -> f64 {
        self.clock.seconds()
    }

    /// Once a frame, before its steps.
    pub fn advance_clock(&mut self, now: Moment) {
        self.clock.advance(now);
    }

    pub fn is_step_due(&self) -> bool {
        let tick = self.race.tick().0;
        let reach = if self.has_ended { MAX_LEAD_AFTER_RESULTS } else { MAX_LEAD };
        f64::from(tick + 1) * TICK <= self.seconds() && tick < self.confirmed.tick().0 + reach.0
    }

    /// Returns the events not reported before, with any that a correction has added.
    pub fn step(&mut self, own: Command) -> Vec<Event> {
        self.own_commands.insert(Tick(self.race.tick().0 + 1), own);
        for event in self.simulate() {
            self.event_filter.offer(self.race.tick(), event);
        }
        self.offsets.iter_mut().for_each(|offset| *offset *= EASING);
        self.event_filter.take()
    }

    /// Once a frame, after its steps: the datagram to send, if one is due.
    pub fn inputs(&mut self, now: Moment) -> Option<Inputs> {
        let is_too_soon = |last| now.saturating_sub(last).as_secs_f64() < SENDING_GAP;
        if self.has_ended || self.last_sent.is_some_and(is_too_soon) {
            return None;
        }
        self.last_sent = Some(now);
        let tick = self.race.tick().0;
        let count = if self.lineup.own_seat.is_some() { REPEATED_COMMANDS } else { 0 };
        let newest_first = (1..=tick).rev().map_while(|tick| self.own_commands.get(&Tick(tick)).copied());
        let mut commands: Vec<Command> = newest_first.take(count).collect();
        commands.reverse();
        Some(Inputs { heat: self.lineup.heat, sent_millis: self.clock.stamp(now), tick, commands })
    }

    pub(super) fn end(&mut self) {
        self.has_ended = true;
    }

    pub(super) fn correct(&mut self, snapshot: &Snapshot) -> Option<Correction> {
        if snapshot.heat != self.lineup.heat {
            return None;
        }
        if let Some(arrival) = snapshot.arrival {
            self.clock.receive(arrival);
        }
        let since = self.confirmed.tick();
        if snapshot.tick < since {
            return None;
        }
        self.confirmed = self.restore(snapshot).filter(|race| race.racers().len() == self.offsets.len())?;
        let before = std::mem::replace(&mut self.race, self.confirmed.clone());
        self.guesses = snapshot.pushes();
        self.own_commands.retain(|tick, _| tick.0 + REPEATED_COMMANDS as u32 > snapshot.tick.0);
        while self.race.tick() < before.tick() {
            // A bounce that was not foreseen is long past, and not worth a late sound.
            for event in
                self.simulate().into_iter().filter(|event| !matches!(event.kind, EventKind::Impact { .. }))
            {
                self.event_filter.offer(self.race.tick(), event);
            }
        }
        self.ease_from(&before);
        self.event_filter.forget_before(snapshot.tick);

        let seat = self.lineup.own_seat?;
        let old = &before.racers()[seat];
        let new = &self.race.racers()[seat];
        let is_comparable = self.race.tick() == before.tick() && before.tick() > Tick(0) && !old.is_done();
        is_comparable
            .then(|| Correction { distance: old.marble.position.distance(new.marble.position), since })
    }

    fn restore(&self, snapshot: &Snapshot) -> Option<Race> {
        if self.course().is_plain() {
            return snapshot.race(self.lineup.collisions);
        }
        let mut predicted = self.confirmed.clone();
        while predicted.tick() < snapshot.tick.min(self.race.tick()) {
            predicted.step(self.course(), &self.commands_after(predicted.tick()));
        }
        snapshot.race_with_progress(self.course(), &predicted)
    }

    fn simulate(&mut self) -> Vec<Event> {
        let commands = self.commands_after(self.race.tick());
        self.race.step(self.net_level.course(), &commands)
    }

    fn commands_after(&self, tick: Tick) -> Vec<Command> {
        let mut commands = self.guesses.clone();
        let own = self.own_commands.get(&Tick(tick.0 + 1));
        if let Some((seat, &own)) = self.lineup.own_seat.zip(own) {
            commands[seat] = own;
        }
        commands
    }

    /// Sets the offsets so that each marble is still drawn where it was.
    fn ease_from(&mut self, before: &Race) {
        let tick = self.race.tick();
        for (seat, (old, new)) in before.racers().iter().zip(self.race.racers()).enumerate() {
            let offset = self.offsets[seat] + old.marble.position - new.marble.position;
            let is_smooth = old.falls == new.falls && tick == before.tick() && offset.length() < LONGEST_EASE;
            self.offsets[seat] = if is_smooth { offset } else { DVec3::ZERO };
        }
    }
}
