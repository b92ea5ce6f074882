//! A real server on loopback with full rooms of bots, each on a connection of its own, for one race.
//! Only the server's thread is timed, with its encryption and its system calls.

use std::net::Ipv4Addr;
use std::thread;
use std::time::Duration;

use anyhow::{Context, anyhow};
use quinn::UdpStats;

use crate::net::ServerReport;
use crate::net::limits::Capacity;
use crate::net::protocol::{COUNTDOWN, Hello};
use crate::net::{Bot, Client, Playlist, Policy, Server, Trust, identity};
use crate::race::{MAX_RACERS, TIME_LIMIT, Time};

/// IPv4's header and UDP's.
const HEADER_BYTES: u64 = 28;

/// Hundreds of bots that started up at once would leave the server no time to answer them.
const ARRIVAL_GAP: Duration = Duration::from_millis(20);

pub struct Load {
    /// For each room, the share of one core.
    pub core_share: f64,
    /// The most for any one player, in bytes a second with all headers.
    pub downstream: f64,
    pub upstream: f64,
}

pub fn load(levels: Playlist, rooms: usize) -> anyhow::Result<Load> {
    let identity = identity::fresh()?;
    let players = rooms * MAX_RACERS;
    let policy = Policy {
        levels: Some(levels),
        players: Some(MAX_RACERS as u8),
        races: Some(rooms as u32),
        ..Policy::default()
    };
    let capacity =
        Capacity { rooms: rooms + 1, connections: 2 * players, connections_per_address: 2 * players };
    let server = Server::start((Ipv4Addr::LOCALHOST, 0).into(), &identity, policy, capacity)?;
    let address = server.address;
    let trust = Trust::Own(identity.fingerprint());
    let play = |player: usize| -> anyhow::Result<BotTraffic> {
        thread::sleep(ARRIVAL_GAP * player as u32);
        let hello = Hello { room: (player / MAX_RACERS).to_string(), is_bot: true, ..Hello::default() };
        let mut client = Client::connect(address.into(), hello, trust.clone(), || ());
        let mut racing = None;
        Bot::play(&mut client, |report| {
            let ServerReport::Results(results) = report else { return Ok(()) };
            let last =
                results.places.iter().map(|place| place.time.map_or(TIME_LIMIT.seconds(), Time::seconds));
            racing = Some(COUNTDOWN.as_secs_f64() + last.fold(0.0, f64::max));
            Ok(())
        })?;
        let (seconds, traffic) = racing.zip(client.traffic()).context("a bot saw no results")?;
        let rate = |udp: UdpStats| (udp.bytes + HEADER_BYTES * udp.datagrams) as f64 / seconds;
        Ok(BotTraffic { seconds, downstream: rate(traffic.udp_rx), upstream: rate(traffic.udp_tx) })
    };
    let (cpu, usages) = thread::scope(|scope| {
        let mut bots: Vec<_> = (0..players).map(|player| scope.spawn(move || play(player))).collect();
        // The first to end does so with the server, or has failed and would keep its room waiting.
        let first = loop {
            match bots.iter().position(|bot| bot.is_finished()) {
                Some(first) => break first,
                None => thread::sleep(Duration::from_millis(100)),
            }
        };
        // Its error is the cause of the others', so it comes first.
        bots.swap(0, first);
        let cpu = server.close();
        let usages = bots.into_iter().map(|bot| bot.join().map_err(|_| anyhow!("a bot has crashed"))?);
        (cpu, usages.collect::<anyhow::Result<Vec<BotTraffic>>>())
    });
    let usages = usages.with_context(|| format!("{players} bots may be more than this machine can run"))?;
    let room_seconds = usages.iter().map(|usage| usage.seconds).sum::<f64>() / MAX_RACERS as f64;
    Ok(Load {
        core_share: cpu?.as_secs_f64() / room_seconds,
        downstream: usages.iter().map(|usage| usage.downstream).fold(0.0, f64::max),
        upstream: usages.iter().map(|usage| usage.upstream).fold(0.0, f64::max),
    })
}

/// All that one player sent and received is put down to the seconds of its countdown and race.
struct BotTraffic {
    seconds: f64,
    downstream: f64,
    upstream: f64,
}
