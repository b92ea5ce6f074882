//! A simulated network, with lag, jitter and loss from a seed, as QUIC or as TCP lets a game feel them.

use std::time::Duration;

use anyhow::Context;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::net::Moment;
use crate::net::protocol::{WireMessage, decode};

/// TCP finds a loss when a later segment is acknowledged, and a quarter of a round trip more has passed (RFC 8985).
const ROUND_TRIPS_TO_RESEND: f64 = 1.25;
/// In segments.
const FIRST_WINDOW: f64 = 10.0;
const LEAST_WINDOW: f64 = 2.0;
/// What a loss leaves of the window, as in CUBIC.
const WINDOW_AFTER_LOSS: f64 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SimulatedTransport {
    Quic,
    /// A WebSocket: nothing is lost, but a lost segment holds up all that is behind it.
    Tcp,
}

#[derive(Clone, Copy, Debug)]
pub struct LinkQuality {
    pub transport: SimulatedTransport,
    pub round_trip: Duration,
    /// Each way, a packet takes up to this much more or less than half the round trip.
    pub jitter: Duration,
    /// The share of packets, each way.
    pub loss: f64,
    pub frame: Duration,
}

/// One way of one connection.
#[derive(Default)]
pub struct OneWay {
    pub stream: InFlight,
    pub datagrams: InFlight,
    tcp: TcpSender,
}

/// In order of arrival.
#[derive(Default)]
pub struct InFlight(Vec<(Moment, Vec<u8>)>);

impl InFlight {
    fn add(&mut self, arrival: Moment, bytes: Vec<u8>) {
        self.0.insert(self.0.partition_point(|(earlier, _)| *earlier <= arrival), (arrival, bytes));
    }

    pub fn take<M: WireMessage>(&mut self, now: Moment) -> anyhow::Result<Option<M>> {
        let has_arrived = self.0.first().is_some_and(|(arrival, _)| *arrival <= now);
        if !has_arrived {
            return Ok(None);
        }
        let (_, bytes) = self.0.remove(0);
        decode(&bytes).context("a message was refused").map(Some)
    }
}

struct TcpSender {
    /// How many segments may be unacknowledged.
    window: f64,
    /// When each of those will be acknowledged, in order.
    acknowledgements: Vec<Moment>,
    /// Until then another loss is part of the last, and does not shrink the window again.
    recovered_at: Moment,
    /// When the last segment leaves, and when it is handed over at the other end.
    last_departure: Option<Moment>,
    last_arrival: Moment,
}

impl Default for TcpSender {
    fn default() -> Self {
        Self {
            window: FIRST_WINDOW,
            acknowledgements: Vec::new(),
            recovered_at: Moment::ZERO,
            last_departure: None,
            last_arrival: Moment::ZERO,
        }
    }
}

impl TcpSender {
    /// When the window next has room.
    fn departure(&mut self, now: Moment) -> Moment {
        self.acknowledgements.retain(|&at| at > now);
        let excess = self.acknowledgements.len().checked_sub(self.window as usize);
        excess.map_or(now, |excess| self.acknowledgements[excess])
    }
}

pub struct SimulatedNetwork {
    pub quality: LinkQuality,
    random: Pcg32,
}

impl SimulatedNetwork {
    pub fn new(quality: LinkQuality, seed: u64) -> Self {
        Self { quality, random: Pcg32::seed_from_u64(seed) }
    }

    pub fn send_datagram(&mut self, one_way: &mut OneWay, bytes: Vec<u8>, now: Moment) {
        match self.quality.transport {
            SimulatedTransport::Tcp => one_way.datagrams.add(self.tcp_arrival(&mut one_way.tcp, now), bytes),
            SimulatedTransport::Quic => {
                if !self.is_lost() {
                    one_way.datagrams.add(now + self.delay(), bytes);
                }
            }
        }
    }

    pub fn stream(&mut self, one_way: &mut OneWay, bytes: Vec<u8>, now: Moment) {
        let arrival = match self.quality.transport {
            SimulatedTransport::Tcp => self.tcp_arrival(&mut one_way.tcp, now),
            SimulatedTransport::Quic => self.quic_arrival(&one_way.stream, now),
        };
        one_way.stream.add(arrival, bytes);
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// What is lost is sent again a round trip later, and holds up the rest of its stream.
    fn quic_arrival(&mut self, stream: &InFlight, now: Moment) -> Moment {
        let mut arrival = now + self.delay();
        while self.is_lost() {
            arrival += self.quality.round_trip;
        }
        stream.0.last().map_or(arrival, |(last, _)| arrival.max(*last))
    }

    /// A message shares the segment that has yet to leave, if there is one.
    fn tcp_arrival(&mut self, sender: &mut TcpSender, now: Moment) -> Moment {
        if sender.last_departure >= Some(now) {
            return sender.last_arrival;
        }
        let departure = sender.departure(now);
        let mut arrival = departure + self.delay();
        sender.window += sender.window.recip();
        while self.is_lost() {
            arrival += self.quality.round_trip.mul_f64(ROUND_TRIPS_TO_RESEND);
            if departure >= sender.recovered_at {
                sender.window = (WINDOW_AFTER_LOSS * sender.window).max(LEAST_WINDOW);
            }
            sender.recovered_at = sender.recovered_at.max(arrival);
        }
        sender.acknowledgements.push(arrival + self.quality.round_trip / 2);
        sender.acknowledgements.sort();
        sender.last_departure = Some(departure);
        sender.last_arrival = sender.last_arrival.max(arrival);
        sender.last_arrival
    }

    fn is_lost(&mut self) -> bool {
        self.share() < self.quality.loss
    }

    fn delay(&mut self) -> Duration {
        let LinkQuality { round_trip, jitter, .. } = self.quality;
        (round_trip / 2 + jitter.mul_f64(2.0 * self.share())).saturating_sub(jitter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::tests::POOR;

    /// Of 3,000 datagrams at 60 a second: which arrive, in that order, and how late.
    fn deliveries(transport: SimulatedTransport) -> Vec<(u32, Duration)> {
        let mut network = SimulatedNetwork::new(LinkQuality { transport, loss: 0.02, ..POOR }, 1);
        let mut one_way = OneWay::default();
        let sent_at = |number: u32| Duration::from_millis(16) * number;
        (0..3000).for_each(|number| {
            network.send_datagram(&mut one_way, u32::to_le_bytes(number).into(), sent_at(number))
        });
        let delivery = |(arrival, bytes): (Moment, Vec<u8>)| {
            let number = u32::from_le_bytes(bytes.try_into().unwrap());
            (number, arrival - sent_at(number))
        };
        one_way.datagrams.0.into_iter().map(delivery).collect()
    }

    #[test]
    fn quic_loses_datagrams_and_tcp_stalls_behind_each_loss() {
        let late = |deliveries: &[(u32, Duration)]| {
            deliveries.iter().filter(|(_, delay)| *delay > POOR.round_trip).count()
        };
        let quic = deliveries(SimulatedTransport::Quic);
        assert!((2900..2980).contains(&quic.len()) && late(&quic) == 0, "{}", quic.len());
        let tcp = deliveries(SimulatedTransport::Tcp);
        assert!(tcp.iter().map(|&(number, _)| number).eq(0..3000));
        assert!(
            (5 * 60..1500).contains(&late(&tcp)),
            "each of about 60 losses holds up several: {}",
            late(&tcp)
        );
    }
}
