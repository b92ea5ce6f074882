//! One room of a server: its members, the host's choices, and when its next race starts.
//! Each member is told whatever it lacks, so one who joins late or loads slowly holds nobody up.

mod input_buffer;
mod outdated;
mod roster;
mod server_race;

use std::time::Duration;

use super::outbox::{Outbox, Outgoing, Peer, ServerReport};
use super::policy::Policy;
use super::protocol::{
    CloseReason, Hello, Inputs, Lobby, Notice, Protocol, Request, Results, RoomStatus, Rules,
};
use super::{Moment, NetLevel, Playlist};
use crate::store::designs::Design;
pub use input_buffer::MAX_LEAD;
use roster::{Download, Roster};
pub use server_race::COUNTDOWN;
use server_race::ServerRace;

/// A start waits no longer than this for players to load the level, or for the room's bots to plan.
const LOADING_TIME: Duration = Duration::from_secs(15);
/// Between races that start by themselves.
const TIME_BETWEEN_RACES: Duration = Duration::from_secs(6);
/// For which a server that is to end waits for a player who is there but does not acknowledge.
const ACKNOWLEDGING_TIME: Duration = Duration::from_secs(20);
const LOBBY_GAP: Duration = Duration::from_millis(50);

enum RoomPhase {
    Waiting,
    Loading { until: Moment },
    Racing(Box<ServerRace>),
}

pub struct Room {
    name: String,
    roster: Roster,
    rules: Rules,
    playlist: Playlist,
    level_index: usize,
    may_choose_levels: bool,
    has_asked_for_plan: bool,
    /// The number that starts the room by itself.
    quorum: Option<u8>,
    is_start_ordered: bool,
    phase: RoomPhase,
    /// How many races have started.
    races_started: u32,
    last_finish: Option<Moment>,
    next_lobby: Moment,
}

impl Room {
    pub fn new(name: String, policy: &Policy, playlist: Playlist) -> Self {
        Self {
            name,
            roster: Roster::default(),
            rules: policy.rules,
            playlist,
            level_index: 0,
            may_choose_levels: policy.levels.is_none(),
            has_asked_for_plan: false,
            quorum: policy.players,
            is_start_ordered: false,
            phase: RoomPhase::Waiting,
            races_started: 0,
            last_finish: None,
            next_lobby: Moment::ZERO,
        }
    }

    pub fn admit(&mut self, peer: Peer, hello: &Hello, protocol: Protocol) -> Result<(), CloseReason> {
        if !self.may_ever_race(protocol) {
            return Err(CloseReason::LevelTooNew);
        }
        self.roster.add(peer, hello, protocol)
    }

    pub fn leave(&mut self, peer: Peer) {
        self.roster.remove(peer);
        if let RoomPhase::Racing(race) = &mut self.phase {
            race.retire(peer);
        }
    }

    pub fn request(&mut self, peer: Peer, request: Request) {
        let may_choose = self.roster.host() == Some(peer) && matches!(self.phase, RoomPhase::Waiting);
        let Some(member) = self.roster.get_mut(peer) else { return };
        match request {
            Request::Ready(is_ready) => member.is_ready = is_ready,
            Request::Livery(livery) => self.roster.set_livery(peer, livery),
            Request::Design(word) => member.design = Design::from_word(&word).unwrap_or_default(),
            Request::Loaded => member.download = member.download.confirmed(),
            Request::GotResults(number) => {
                if member.unacknowledged == Some(number) {
                    member.unacknowledged = None;
                }
            }
            Request::Levels(playlist) if may_choose => self.choose_levels(playlist),
            Request::PlainLevels(plain) if may_choose => self.choose_levels(plain.into_inner()),
            Request::Rules(rules) if may_choose => self.rules = rules,
            Request::Start if may_choose => {
                self.is_start_ordered = self.quorum.is_none() && self.can_anyone_race()
            }
            Request::Levels(_) | Request::PlainLevels(_) | Request::Rules(_) | Request::Start => {}
        }
    }

    pub fn inputs(&mut self, peer: Peer, inputs: &Inputs, now: Moment) {
        if let (RoomPhase::Racing(race), Some(member)) = (&mut self.phase, self.roster.get_mut(peer))
            && inputs.heat == self.races_started
        {
            member.arrival = member.arrival.max(Some(race.arrival_of(inputs, now)));
            race.receive(peer, inputs);
        }
    }

    pub fn advance(&mut self, now: Moment, outbox: &mut Outbox) {
        self.skip_levels_that_nobody_can_race();
        self.dismiss_outdated_bots(outbox);
        if self.rules.bots > 0 && !self.has_asked_for_plan {
            self.has_asked_for_plan = true;
            outbox.outputs.push(Outgoing::Plan(self.net_level().plan_job()));
        }
        let may_start = outbox.races_left != Some(0) && self.can_anyone_race();
        match self.phase {
            RoomPhase::Waiting if may_start && self.wants_to_start(now) => {
                self.phase = RoomPhase::Loading { until: now + LOADING_TIME }
            }
            RoomPhase::Loading { .. } if !may_start => self.phase = RoomPhase::Waiting,
            RoomPhase::Loading { until } if now >= until || self.is_loaded() => self.start(now, outbox),
            _ => {}
        }
        self.advance_race(now, outbox);
        self.send_lobby(now, outbox);
        self.send_level_and_lineup(outbox);
    }

    pub fn listed(&self, has_password: bool) -> super::protocol::ListedRoom {
        super::protocol::ListedRoom {
            name: self.name.clone(),
            game: super::GameKind::Race,
            members: self.roster.members.len() as u8,
            is_playing: matches!(self.phase, RoomPhase::Racing(_)),
            has_password,
        }
    }

    pub fn is_deserted(&self) -> bool {
        self.roster.members.is_empty() && !matches!(self.phase, RoomPhase::Racing(_))
    }

    /// No race is on, and nobody has yet to acknowledge the last.
    pub fn is_settled(&self, now: Moment) -> bool {
        let is_overdue = self.last_finish.is_some_and(|finish| now >= finish + ACKNOWLEDGING_TIME);
        !matches!(self.phase, RoomPhase::Racing(_))
            && (is_overdue || self.roster.members.iter().all(|member| member.unacknowledged.is_none()))
    }

    fn net_level(&self) -> &NetLevel {
        &self.playlist.levels()[self.level_index]
    }

    fn choose_levels(&mut self, playlist: Playlist) {
        if self.may_choose_levels {
            self.playlist = playlist;
            self.select_level(0);
        }
    }

    fn select_level(&mut self, level_index: usize) {
        self.level_index = level_index;
        self.has_asked_for_plan = false;
        self.roster.members.iter_mut().for_each(|member| member.download = member.download.superseded());
    }

    fn wants_to_start(&self, now: Moment) -> bool {
        let racers = || self.roster.able_to_race(self.net_level());
        let has_rested = self.last_finish.is_none_or(|finish| now >= finish + TIME_BETWEEN_RACES);
        match self.quorum {
            Some(_) if self.races_started > 0 => has_rested,
            Some(quorum) => self.roster.members.len() >= quorum.into(),
            None if self.is_start_ordered => true,
            // Computer players are ready at once, so by themselves they would never pause.
            None => {
                racers().all(|member| member.is_ready)
                    && (has_rested || racers().any(|member| !member.is_bot))
            }
        }
    }

    fn is_loaded(&self) -> bool {
        self.roster.able_to_race(self.net_level()).all(|member| member.download == Download::Loaded)
            && (self.rules.bots == 0 || self.net_level().plan_if_made().is_some())
    }

    fn start(&mut self, now: Moment, outbox: &mut Outbox) {
        self.races_started += 1;
        self.is_start_ordered = false;
        outbox.races_left = outbox.races_left.map(|left| left - 1);
        let net_level = self.net_level().clone();
        let seats = self.roster.fill_seats(&net_level, self.rules.bots);
        self.phase = RoomPhase::Racing(Box::new(ServerRace::new(
            self.races_started,
            net_level,
            seats,
            self.rules,
            now,
        )));
        let report =
            ServerReport::Started { room: self.name.clone(), level: self.net_level().name().to_owned() };
        outbox.outputs.push(Outgoing::Report(report));
    }

    fn advance_race(&mut self, now: Moment, outbox: &mut Outbox) {
        let RoomPhase::Racing(race) = &mut self.phase else { return };
        if let Some(snapshot) = race.advance(now) {
            for member in self.roster.members.iter_mut().filter(|member| member.has_lineup) {
                outbox.outputs.push(Outgoing::Snapshot(member.peer, snapshot.for_one(member.arrival.take())));
            }
        }
        let Some(places) = race.places() else { return };
        let is_last = outbox.races_left == Some(0);
        let results = Results { room: self.name.clone(), heat: self.races_started, places, is_last };
        for member in &mut self.roster.members {
            // One who sat the race out would show its results over the last that they saw.
            if member.protocol.can_race(&self.playlist.levels()[self.level_index]) {
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Results(results.clone())));
                member.unacknowledged = Some(self.races_started);
            }
            member.is_ready = false;
            member.has_lineup = false;
            member.arrival = None;
        }
        outbox.outputs.push(Outgoing::Report(ServerReport::Results(results)));
        self.phase = RoomPhase::Waiting;
        self.last_finish = Some(now);
        let levels = self.playlist.levels().len();
        if levels > 1 && !is_last {
            self.select_level((self.level_index + 1) % levels);
        }
    }

    fn send_lobby(&mut self, now: Moment, outbox: &mut Outbox) {
        if now < self.next_lobby {
            return;
        }
        self.next_lobby = now + LOBBY_GAP;
        let mut lobby = Lobby {
            room: self.name.clone(),
            members: self.roster.listed(),
            own: 0,
            level: self.net_level().name().to_owned(),
            level_index: self.level_index as u8,
            level_count: self.playlist.levels().len() as u8,
            may_choose_levels: self.may_choose_levels,
            rules: self.rules,
            stage: match (&self.phase, self.quorum) {
                (RoomPhase::Racing(_), _) => RoomStatus::Racing,
                _ if outbox.races_left == Some(0) => RoomStatus::Closing,
                (RoomPhase::Waiting, None) => RoomStatus::WaitingForReady,
                (RoomPhase::Waiting, Some(quorum)) if self.races_started == 0 => {
                    RoomStatus::WaitingForPlayers(quorum)
                }
                _ => RoomStatus::Starting,
            },
        };
        let outdated = self.roster.outdated(self.net_level());
        let designs = self.roster.designs();
        for (own, member) in self.roster.members.iter_mut().enumerate() {
            lobby.own = own;
            if member.protocol >= Protocol::AllGames && member.last_outdated != outdated {
                member.last_outdated = outdated.clone();
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Outdated(outdated.clone())));
            }
            if member.protocol >= Protocol::AllGames && member.last_designs != designs {
                member.last_designs = designs.clone();
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Designs(designs.clone())));
            }
            let can_race = member.protocol.can_race(&self.playlist.levels()[self.level_index]);
            let shown = if can_race { &lobby } else { &outdated::with_reason(&lobby) };
            if member.last_lobby.as_ref() != Some(shown) {
                member.last_lobby = Some(shown.clone());
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Lobby(shown.clone())));
            }
        }
    }

    fn send_level_and_lineup(&mut self, outbox: &mut Outbox) {
        let net_level = &self.playlist.levels()[self.level_index];
        for member in self.roster.members.iter_mut().filter(|member| member.protocol.can_race(net_level)) {
            if member.download == Download::Due
                && let Some(notice) = Notice::level(net_level, member.protocol)
            {
                member.download = Download::Sent;
                outbox.outputs.push(Outgoing::Notice(member.peer, notice));
            }
            if let RoomPhase::Racing(race) = &self.phase
                && member.download != Download::Superseded
                && !member.has_lineup
            {
                member.has_lineup = true;
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Start(race.lineup(member.peer))));
            }
        }
    }
}
