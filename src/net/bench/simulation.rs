//! A server's rooms and their bots on a simulated network.
//! Every message goes through its encoding, and no real time passes.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Context, ensure};

use super::network::{LinkQuality, OneWay, SimulatedNetwork};
use crate::net::Moment;
use crate::net::bot::Bot;
use crate::net::guest::{Correction, Guest, GuestEvent};
use crate::net::outbox::{Outgoing, Peer, ServerReport};
use crate::net::party::PartyResults;
use crate::net::policy::Policy;
use crate::net::protocol::{Hello, MAIN_ROOM, Protocol, Results, encode};
use crate::net::rooms::Rooms;
use crate::net::snapshot::Snapshot;
use crate::physics::tuning::{RADIUS, TICK};
use crate::race::{Collisions, Race, Tick};

const STEP: Duration = Duration::from_millis(1);
/// No race with its countdown and the wait before it is longer.
const LONGEST_RACE: Duration = Duration::from_secs(90);
/// Two marbles whose centres come this near, in units, may have touched between two snapshots.
const CONTACT: f64 = 2.0 * RADIUS + 10.0;

/// What the players went through.
#[derive(Default)]
pub struct Measurements {
    pub results: Vec<Results>,
    pub party_results: Vec<PartyResults>,
    /// Of each player's own marble, in units.
    pub corrections_when_clear: Vec<f64>,
    pub corrections_near_others: Vec<f64>,
    pub largest_snapshot: usize,
}

pub struct SimulatedPlayer {
    pub guest: Guest,
    pub results: Vec<Results>,
    /// Like a hidden window, it takes no turns.
    pub is_asleep: bool,
    bot: Bot,
    next_frame: Moment,
    up: OneWay,
    down: OneWay,
}

pub struct Simulation {
    pub rooms: Rooms,
    pub players: BTreeMap<Peer, SimulatedPlayer>,
    pub now: Moment,
    pub findings: Measurements,
    next_tick: Moment,
    network: SimulatedNetwork,
    /// For each tick of a snapshot in this race, the seats that were near another marble.
    contacts: BTreeMap<Tick, Vec<bool>>,
}

impl Simulation {
    pub fn new(policy: Policy, quality: LinkQuality, seed: u64) -> Self {
        Self {
            rooms: Rooms::new(policy, 1),
            players: BTreeMap::new(),
            now: Moment::ZERO,
            findings: Measurements::default(),
            next_tick: Moment::ZERO,
            network: SimulatedNetwork::new(quality, seed),
            contacts: BTreeMap::new(),
        }
    }

    pub fn join(&mut self, peer: Peer) -> anyhow::Result<()> {
        let name = format!("Player {}", peer.0);
        let hello = Hello { name, room: MAIN_ROOM.into(), is_bot: true, ..Hello::default() };
        self.rooms.admit(peer, &hello, Protocol::NEWEST)?;
        let player = SimulatedPlayer {
            guest: Guest::default(),
            results: Vec::new(),
            is_asleep: false,
            bot: Bot::default(),
            next_frame: self.now + self.network.quality.frame.mul_f64(self.network.share()),
            up: OneWay::default(),
            down: OneWay::default(),
        };
        self.players.insert(peer, player);
        Ok(())
    }

    /// Fills the room that the policy asks for, and runs all of its races.
    pub fn run(policy: Policy, quality: LinkQuality, seed: u64) -> anyhow::Result<Measurements> {
        let players = policy.players.unwrap_or(1);
        let races = policy.races.unwrap_or(1);
        let mut simulation = Self::new(policy, quality, seed);
        (0..players).try_for_each(|peer| simulation.join(Peer(peer.into())))?;
        simulation
            .run_until(LONGEST_RACE * races, |simulation| simulation.rooms.is_finished(simulation.now))?;
        Ok(simulation.findings)
    }

    pub fn run_until(&mut self, longest: Duration, is_done: impl Fn(&Self) -> bool) -> anyhow::Result<()> {
        let deadline = self.now + longest;
        while !is_done(self) {
            ensure!(self.now < deadline, "nothing came of {} simulated seconds", longest.as_secs());
            self.now += STEP;
            self.serve()?;
            self.play()?;
        }
        Ok(())
    }

    fn serve(&mut self) -> anyhow::Result<()> {
        for (&peer, player) in &mut self.players {
            while let Some(request) = player.up.stream.take(self.now)? {
                self.rooms.request(peer, request);
            }
            while let Some(inputs) = player.up.datagrams.take(self.now)? {
                self.rooms.inputs(peer, &inputs, self.now);
            }
        }
        if self.now < self.next_tick {
            return Ok(());
        }
        self.next_tick += Duration::from_secs_f64(TICK);
        for output in self.rooms.advance(self.now) {
            match output {
                Outgoing::Notice(peer, notice) => {
                    let player = self.players.get_mut(&peer).context("a notice went to nobody")?;
                    self.network.stream(&mut player.down, encode(&notice), self.now);
                }
                Outgoing::Snapshot(peer, snapshot) => {
                    let player = self.players.get_mut(&peer);
                    let bytes = encode(&snapshot);
                    self.findings.largest_snapshot = self.findings.largest_snapshot.max(bytes.len());
                    self.network.send_datagram(
                        &mut player.context("a snapshot went to nobody")?.down,
                        bytes,
                        self.now,
                    );
                    let race = snapshot.race(Collisions::On).context("a snapshot is impossible")?;
                    self.contacts.insert(snapshot.tick, in_contact(&race));
                }
                Outgoing::Report(ServerReport::Results(results)) => self.findings.results.push(results),
                Outgoing::Report(ServerReport::PartyResults(results)) => {
                    self.findings.party_results.push(results)
                }
                Outgoing::Report(ServerReport::Started { .. }) => self.contacts.clear(),
                Outgoing::Plan(job) => job.run(),
                Outgoing::Think(thought) => thought(),
            }
        }
        Ok(())
    }

    fn play(&mut self) -> anyhow::Result<()> {
        let now = self.now;
        for player in self.players.values_mut().filter(|player| !player.is_asleep && now >= player.next_frame)
        {
            player.next_frame = now + self.network.quality.frame;
            while let Some(notice) = player.down.stream.take(now)? {
                let Some(guest_event) = player.guest.receive(notice, now) else { continue };
                player.bot.receive(&mut player.guest, &guest_event);
                if let GuestEvent::Results(results) = guest_event {
                    player.results.push(results);
                }
            }
            let mut newest = None;
            while let Some(snapshot) = player.down.datagrams.take::<Snapshot>(now)? {
                newest = Some(snapshot.or_newer(newest));
            }
            let was_in_contact =
                player.guest.prediction.as_ref().map(|prediction| in_contact(prediction.race()));
            let correction = newest.and_then(|snapshot| player.guest.receive_snapshot(&snapshot));
            if let Some(prediction) = &mut player.guest.prediction {
                if let Some((Correction { distance, since }, seat)) =
                    correction.zip(prediction.lineup.own_seat)
                {
                    let present = was_in_contact.into_iter().chain([in_contact(prediction.race())]);
                    let past = self.contacts.range(since..).map(|(_, seats)| seats.clone());
                    let is_near = prediction.lineup.collisions == Collisions::On
                        && past.chain(present).any(|seats| seats[seat]);
                    if is_near {
                        self.findings.corrections_near_others.push(distance);
                    } else {
                        self.findings.corrections_when_clear.push(distance);
                    }
                }
                prediction.advance_clock(now);
            }
            player.bot.drive(&mut player.guest);
            for request in player.guest.requests.drain(..) {
                self.network.stream(&mut player.up, encode(&request), now);
            }
            if let Some(inputs) =
                player.guest.prediction.as_mut().and_then(|prediction| prediction.inputs(now))
            {
                self.network.send_datagram(&mut player.up, encode(&inputs), now);
            }
        }
        Ok(())
    }
}

fn in_contact(race: &Race) -> Vec<bool> {
    let places = || race.racers().iter().map(|racer| racer.marble.position);
    places().map(|own| places().filter(|other| other.distance(own) < CONTACT).count() > 1).collect()
}
