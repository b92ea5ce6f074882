//! One room of a server: its members, the game that its host has chosen, and when that starts.
//! Each member is told whatever it lacks, so one who joins late or loads slowly holds nobody up.

mod game;
mod outdated;
mod roster;
mod start_rule;
mod telling;

use std::time::Duration;

use super::limits::MAX_MEMBERS;
use super::outbox::{Outbox, Outgoing, Peer, ServerReport};
use super::protocol::{CloseReason, Hello, Inputs, ListedRoom, Protocol, Purpose, Request, Rules};
use super::{GameKind, Moment};
use crate::store::designs::Design;
pub use game::{GameStart, GameSummary, RoomGame};
pub use roster::{Member, Occupant, Roster};
use start_rule::Gathering;
#[cfg(test)]
pub use start_rule::QUICK_MATCH_WAIT;
pub use start_rule::StartRule;

/// A start waits no longer than this for the game to be loaded.
const LOADING_TIME: Duration = Duration::from_secs(15);
/// For which a server that is to end waits for a player who is there but does not acknowledge.
const ACKNOWLEDGING_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Eq)]
enum RoomPhase {
    Waiting,
    Loading { until: Moment },
    Playing,
}

pub struct Room {
    name: String,
    roster: Roster,
    rules: Rules,
    /// At least one. Each keeps its options while another is played.
    games: Vec<(GameKind, Box<dyn RoomGame>)>,
    chosen: usize,
    start_rule: StartRule,
    phase: RoomPhase,
    games_started: u32,
    last_finish: Option<Moment>,
    next_lobby: Moment,
}

impl Room {
    pub fn new(
        name: String,
        games: Vec<(GameKind, Box<dyn RoomGame>)>,
        rules: Rules,
        start_rule: StartRule,
    ) -> Self {
        Self {
            name,
            roster: Roster::default(),
            rules,
            games,
            chosen: 0,
            start_rule,
            phase: RoomPhase::Waiting,
            games_started: 0,
            last_finish: None,
            next_lobby: Moment::ZERO,
        }
    }

    pub fn admit(&mut self, peer: Peer, hello: &Hello, protocol: Protocol) -> Result<(), CloseReason> {
        if let Some(refusal) = self.lasting_refusal(protocol) {
            return Err(refusal);
        }
        // One who has asked for a quick match wants to play.
        let is_ready = self.is_quick_match() && hello.purpose != Purpose::Join;
        self.roster.add(peer, hello, protocol, is_ready)
    }

    pub fn leave(&mut self, peer: Peer) {
        self.roster.remove(peer);
        self.games.iter_mut().for_each(|(_, game)| game.leave(peer));
    }

    pub fn request(&mut self, peer: Peer, request: Request) {
        let may_choose = self.host() == Some(peer) && self.phase == RoomPhase::Waiting;
        let Some(member) = self.roster.get_mut(peer) else { return };
        match request {
            Request::Ready(is_ready) => member.is_ready = is_ready,
            Request::Livery(livery) => self.roster.set_livery(peer, livery),
            Request::Design(word) => member.design = Design::from_word(&word).unwrap_or_default(),
            Request::Signal(signal) => member.signal = Some(signal),
            Request::GotResults(heat) => drop(member.unacknowledged.take_if(|sent| *sent == heat)),
            Request::Rules(rules) if may_choose => self.rules = rules,
            Request::Game(kind) if may_choose => self.choose(kind),
            Request::Start if may_choose && self.can_anyone_play() => self.start_rule.order(),
            _ => self.games.iter_mut().for_each(|(_, game)| game.request(peer, &request, may_choose)),
        }
    }

    pub fn inputs(&mut self, peer: Peer, inputs: &Inputs, now: Moment) {
        self.games[self.chosen].1.inputs(peer, inputs, now);
    }

    pub fn advance(&mut self, now: Moment, outbox: &mut Outbox) {
        self.skip_what_the_host_cannot_change();
        self.skip_what_nobody_can_play();
        self.dismiss_outdated_bots(outbox);
        let may_start = outbox.games_left != Some(0) && self.can_anyone_play();
        let phase = self.phase;
        match phase {
            RoomPhase::Waiting if may_start && self.wants_to_start(now) => {
                self.phase = RoomPhase::Loading { until: now + LOADING_TIME }
            }
            RoomPhase::Loading { .. } if !may_start => self.phase = RoomPhase::Waiting,
            RoomPhase::Loading { until }
                if now >= until || self.game().is_loaded(&self.roster, self.rules) =>
            {
                self.start(now, outbox)
            }
            _ => {}
        }
        if self.games[self.chosen].1.advance(&mut self.roster, self.rules, now, outbox) {
            self.finish(now, outbox);
        }
        self.send_lobby(now, outbox);
        self.games[self.chosen].1.inform(&self.roster, now, outbox);
        self.pass_on_signals(now, outbox);
    }

    pub fn kind(&self) -> GameKind {
        self.games[self.chosen].0
    }

    pub fn is_quick_match(&self) -> bool {
        matches!(self.start_rule, StartRule::QuickMatch { .. })
    }

    /// Whether one who joined now would be in the next game, and soon.
    pub fn has_free_seat(&self) -> bool {
        let ready = self.roster.members.iter().filter(|member| member.is_ready).count();
        self.phase != RoomPhase::Playing
            && ready < self.kind().seats()
            && self.roster.members.len() < MAX_MEMBERS
    }

    pub fn listed(&self, has_password: bool) -> ListedRoom {
        ListedRoom {
            name: self.name.clone(),
            game: self.kind(),
            members: self.roster.members.len() as u8,
            is_playing: self.phase == RoomPhase::Playing,
            has_password,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.roster.members.is_empty()
    }

    pub fn is_deserted(&self) -> bool {
        self.is_empty() && self.phase != RoomPhase::Playing
    }

    /// No game is on, and nobody has yet to acknowledge the last.
    pub fn is_settled(&self, now: Moment) -> bool {
        let is_overdue = self.last_finish.is_some_and(|finish| now >= finish + ACKNOWLEDGING_TIME);
        self.phase != RoomPhase::Playing
            && (is_overdue || self.roster.members.iter().all(|member| member.unacknowledged.is_none()))
    }

    fn game(&self) -> &dyn RoomGame {
        &*self.games[self.chosen].1
    }

    /// Strangers have none.
    fn host(&self) -> Option<Peer> {
        self.roster.first_person().filter(|_| !self.is_quick_match())
    }

    /// Those who were ready for one game have not agreed to another.
    fn choose(&mut self, kind: GameKind) {
        let found = self.games.iter().position(|(each, _)| *each == kind);
        if let Some(index) = found.filter(|&index| index != self.chosen) {
            self.chosen = index;
            self.roster.members.iter_mut().for_each(|member| member.is_ready &= member.is_bot);
        }
    }

    fn wants_to_start(&mut self, now: Moment) -> bool {
        let gathering = Gathering {
            members: self.roster.members.len(),
            players: self.roster.able_to_play(&*self.games[self.chosen].1).collect(),
            seats: self.kind().seats(),
            last_finish: self.last_finish,
        };
        self.start_rule.is_met(&gathering, now)
    }

    fn start(&mut self, now: Moment, outbox: &mut Outbox) {
        self.games_started += 1;
        self.start_rule.reset();
        self.phase = RoomPhase::Playing;
        outbox.games_left = outbox.games_left.map(|left| left - 1);
        let is_quick_match = self.is_quick_match();
        let (kind, game) = &mut self.games[self.chosen];
        // Strangers do not wait for the turns of one who has walked away.
        let may_play =
            |member: &Member| game.refusal(member.protocol).is_none() && (member.is_ready || !is_quick_match);
        let seats = self.roster.fill_seats(may_play, kind.seats(), self.rules.bots);
        game.start(GameStart { heat: self.games_started, seats, rules: self.rules }, &self.roster, now);
        let report = ServerReport::Started { room: self.name.clone(), level: game.title() };
        outbox.outputs.push(Outgoing::Report(report));
    }

    fn finish(&mut self, now: Moment, outbox: &mut Outbox) {
        self.phase = RoomPhase::Waiting;
        self.last_finish = Some(now);
        // One who sat the game out would show its results over the last that they saw.
        let onlookers = Vec::from_iter(self.roster.able_to_play(self.game()).map(|member| member.peer));
        let is_last = outbox.games_left == Some(0);
        let Some((notice, report)) = self.games[self.chosen].1.finish(&self.name, is_last) else { return };
        for member in &mut self.roster.members {
            if onlookers.contains(&member.peer) {
                outbox.outputs.push(Outgoing::Notice(member.peer, notice.clone()));
                member.unacknowledged = Some(self.games_started);
            }
            member.is_ready = false;
        }
        outbox.outputs.push(Outgoing::Report(report));
    }
}
