//! A room's games of Magic Maze, or of Hide'n Seek: the host's options, the game that is on, and who is told what.

mod engine;
mod seats;
mod server_party;

use std::collections::BTreeMap;

use crate::net::outbox::{Outbox, Outgoing, Peer, ServerReport};
use crate::net::party::{NetMap, PartyNews, Seating};
use crate::net::protocol::{CloseReason, GameSetup, Notice, Protocol, Request, Rules};
use crate::net::room::{GameStart, GameSummary, RoomGame, Roster};
use crate::net::{GameKind, Moment};
use crate::party::maze;
use crate::platform::clock;
use engine::PartyEngine;
use server_party::ServerParty;

pub enum PartySetup {
    Maze(maze::Options),
    Seek(NetMap),
}

/// What a member was last sent of the game that is on.
struct LastNews {
    seating: Seating,
    /// How many updates the game had had, when the member was last sent one.
    updates: u64,
}

pub struct RoomParty {
    setup: PartySetup,
    /// `None` takes a fresh one for each game.
    seed: Option<u64>,
    party: Option<ServerParty>,
    told: BTreeMap<Peer, LastNews>,
}

impl RoomParty {
    pub fn new(setup: PartySetup, seed: Option<u64>) -> Self {
        Self { setup, seed, party: None, told: BTreeMap::new() }
    }
}

impl RoomGame for RoomParty {
    fn summary(&self) -> GameSummary {
        let (setup, level) = match &self.setup {
            PartySetup::Maze(options) => (GameSetup::Maze(*options), self.title()),
            PartySetup::Seek(net_map) => (GameSetup::Seek, net_map.name().to_owned()),
        };
        GameSummary { setup, level, level_index: 0, level_count: 1, may_choose_levels: true }
    }

    fn title(&self) -> String {
        match &self.setup {
            PartySetup::Maze(_) => GameKind::Maze.title().to_owned(),
            PartySetup::Seek(net_map) => format!("{} on {}", GameKind::Seek.title(), net_map.name()),
        }
    }

    fn refusal(&self, protocol: Protocol) -> Option<CloseReason> {
        (protocol < Protocol::AllGames).then_some(CloseReason::GameTooNew)
    }

    fn request(&mut self, peer: Peer, request: &Request, may_choose: bool) {
        match (request, &mut self.setup, &mut self.party) {
            (Request::MazeOptions(chosen), PartySetup::Maze(options), _) if may_choose => *options = *chosen,
            (Request::SeekMap(chosen), PartySetup::Seek(net_map), _) if may_choose => {
                *net_map = chosen.clone()
            }
            (Request::Play { turn, commands }, _, Some(party)) => party.receive(peer, *turn, commands),
            (Request::ComeBack, _, Some(party)) => party.seats.come_back(peer),
            _ => {}
        }
    }

    fn leave(&mut self, peer: Peer) {
        self.told.remove(&peer);
        if let Some(party) = &mut self.party {
            party.seats.leave(peer);
        }
    }

    fn start(&mut self, start: GameStart, roster: &Roster, now: Moment) {
        let seed = self.seed.map_or_else(clock::fresh_seed, |seed| seed.wrapping_add(start.heat.into()));
        let engine = PartyEngine::new(&self.setup, start.seats.len(), start.rules.strength, seed);
        self.party = Some(ServerParty::new(start, engine, roster, now));
    }

    fn advance(&mut self, roster: &mut Roster, _: Rules, now: Moment, outbox: &mut Outbox) -> bool {
        let Some(party) = &mut self.party else { return false };
        party.advance(roster, now, outbox);
        party.is_over(now)
    }

    /// A person is shown every move, unless the game is being hurried to its end.
    /// Others are only told how things stand, when they are to move or their seat changes hands.
    fn inform(&mut self, roster: &Roster, now: Moment, outbox: &mut Outbox) {
        let Some(party) = &mut self.party else { return };
        let fresh = party.take_fresh_updates();
        let mut seating = party.seating();
        for member in roster.members.iter().filter(|member| member.protocol >= Protocol::AllGames) {
            seating.own_seat = party.seats.seat_of(member.peer);
            let is_shown_moves = !member.is_bot && party.is_watched(now);
            let latest = || vec![party.position().clone()];
            let updates = match self
                .told
                .get(&member.peer)
                .map(|told| (party.update_count() - told.updates, &told.seating))
            {
                None => latest(),
                Some((0, told)) if *told == seating => continue,
                Some((missed, _)) if is_shown_moves && missed == fresh.len() as u64 => fresh.clone(),
                Some(_) if is_shown_moves => latest(),
                Some((1.., _)) if party.awaits(member.peer) => latest(),
                Some((_, told)) if told.own_holder() != seating.own_holder() => latest(),
                Some(_) => continue,
            };
            self.told
                .insert(member.peer, LastNews { seating: seating.clone(), updates: party.update_count() });
            let news = PartyNews {
                heat: party.heat(),
                seating: seating.clone(),
                millis_left: party.millis_left(now),
                updates,
            };
            outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Party(news)));
        }
    }

    fn finish(&mut self, room: &str, is_last: bool) -> Option<(Notice, ServerReport)> {
        self.told.clear();
        let results = self.party.take()?.results(room, is_last);
        Some((Notice::PartyResults(results.clone()), ServerReport::PartyResults(results)))
    }
}
