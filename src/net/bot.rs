//! The strongest computer player of each game, on the network: it has only what a person has to go by.
//! It is always ready, and stays until the server ends.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::guest::{Guest, GuestEvent};
use super::party::{PartyComputer, PartyNews, SeatHolder};
use super::protocol::{GameSetup, Request};
use super::{Client, Disconnect, ServerReport};
use crate::race::Tick;
use crate::race::rival::{Rival, Strength};

/// It runs about as often as a window draws.
const FRAME: Duration = Duration::from_millis(16);

#[derive(Default)]
pub struct Bot {
    rival: Option<Rival>,
    computer: Option<PartyComputer>,
}

impl Bot {
    /// Plays until the connection ends, which is no failure if the server had finished.
    pub fn play(
        client: &mut Client,
        mut report: impl FnMut(&ServerReport) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut bot = Self::default();
        let mut has_seen_the_last = false;
        loop {
            let ending = client.ending().cloned();
            for guest_event in client.receive() {
                bot.receive(&mut client.guest, &guest_event);
                if let Some(results) = guest_event.report() {
                    has_seen_the_last = results.is_last();
                    report(&results)?;
                }
            }
            match ending {
                Some(Disconnect::Closed) => return Ok(()),
                // The server's closing message can be lost.
                Some(Disconnect::Silence) if has_seen_the_last => return Ok(()),
                Some(ending) => return Err(ending.into()),
                None => {}
            }
            bot.drive(&mut client.guest);
            client.send();
            thread::sleep(FRAME);
        }
    }

    pub fn receive(&mut self, guest: &mut Guest, guest_event: &GuestEvent) {
        match guest_event {
            GuestEvent::Level(net_level) => {
                net_level.plan();
                guest.requests.extend([Request::Loaded, Request::Ready(true)]);
                log::info!("event=ready clock=0.000");
            }
            GuestEvent::Started => {
                self.rival = guest.prediction.as_ref().and_then(|prediction| {
                    let seed = u64::from(prediction.lineup.heat) << 8 | prediction.lineup.own_seat? as u64;
                    Some(Rival::new(Arc::clone(prediction.net_level.plan()), Strength::Expert, seed))
                })
            }
            GuestEvent::Results(_) | GuestEvent::PartyResults(_) => {
                *self = Self::default();
                guest.requests.push(Request::Ready(true));
            }
            // A party game has no level to load first.
            GuestEvent::Chosen if guest.chosen.setup != GameSetup::Race => {
                guest.requests.push(Request::Ready(true))
            }
            GuestEvent::Party(news) => guest.requests.extend(self.answer(news)),
            GuestEvent::Chosen | GuestEvent::Signal { .. } => {}
        }
    }

    fn answer(&mut self, news: &PartyNews) -> Option<Request> {
        if news.seating.own_holder() == Some(SeatHolder::Idle) {
            self.computer = None;
            return Some(Request::ComeBack);
        }
        let turn = news.seating.own_turn()?;
        let seed = u64::from(news.heat) << 8 | turn.seat as u64;
        let computer = self.computer.get_or_insert_with(|| PartyComputer::new(seed, Strength::Expert));
        Some(Request::Play { turn: turn.number, commands: computer.decide(news.updates.last()?) })
    }

    pub fn drive(&mut self, guest: &mut Guest) {
        while let Some(prediction) = guest.prediction.as_mut().filter(|prediction| prediction.is_step_due()) {
            let driver = self.rival.as_mut().zip(prediction.lineup.own_seat);
            let command = driver
                .map(|(rival, seat)| rival.command(prediction.net_level.course(), prediction.race(), seat));
            let events = prediction.step(command.unwrap_or_default());
            let own = events.iter().filter(|event| Some(event.seat) == prediction.lineup.own_seat);
            let started = (prediction.race().tick() == Tick(1)).then_some("started");
            for name in started.into_iter().chain(own.filter_map(|event| event.kind.log_name())) {
                log::info!("event={name} clock={:.3}", prediction.race().tick().seconds());
            }
        }
    }
}
