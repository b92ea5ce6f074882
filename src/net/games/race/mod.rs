//! A room's races: its levels in turn, each member's copy of them, and the race that is on.

mod input_buffer;
mod level_copy;
mod server_race;

use std::collections::BTreeMap;

use crate::net::outbox::{Outbox, Outgoing, Peer, ServerReport};
use crate::net::protocol::{CloseReason, GameSetup, Inputs, Notice, Protocol, Request, Results, Rules};
use crate::net::room::{GameStart, GameSummary, RoomGame, Roster};
use crate::net::{Moment, NetLevel, Playlist};
use level_copy::LevelCopy;
use server_race::ServerRace;

#[derive(Default)]
struct RaceMember {
    level: LevelCopy,
    has_lineup: bool,
    /// The latest [`ServerRace::arrival_of`] since the last snapshot.
    arrival: Option<i64>,
}

pub struct RoomRaces {
    playlist: Playlist,
    level_index: usize,
    may_choose_levels: bool,
    has_asked_for_plan: bool,
    /// Those who have been sent a level.
    members: BTreeMap<Peer, RaceMember>,
    race: Option<ServerRace>,
}

impl RoomRaces {
    pub fn new(playlist: Playlist, may_choose_levels: bool) -> Self {
        Self {
            playlist,
            level_index: 0,
            may_choose_levels,
            has_asked_for_plan: false,
            members: BTreeMap::new(),
            race: None,
        }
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
        self.members.values_mut().for_each(|member| member.level = member.level.superseded());
    }
}

impl RoomGame for RoomRaces {
    fn summary(&self) -> GameSummary {
        GameSummary {
            setup: GameSetup::Race,
            level: self.title(),
            level_index: self.level_index as u8,
            level_count: self.playlist.levels().len() as u8,
            may_choose_levels: self.may_choose_levels,
        }
    }

    fn title(&self) -> String {
        self.net_level().name().to_owned()
    }

    fn refusal(&self, protocol: Protocol) -> Option<CloseReason> {
        (!protocol.can_race(self.net_level())).then_some(CloseReason::LevelTooNew)
    }

    fn lasting_refusal(&self, protocol: Protocol) -> Option<CloseReason> {
        let has_level = self.playlist.levels().iter().any(|net_level| protocol.can_race(net_level));
        (!has_level && !self.may_choose_levels).then_some(CloseReason::LevelTooNew)
    }

    fn skip_to_playable(&mut self, roster: &Roster) {
        let levels = self.playlist.levels();
        let is_playable =
            |&index: &usize| roster.members.iter().any(|member| member.protocol.can_race(&levels[index]));
        let mut in_turn = (0..levels.len()).map(|turns| (self.level_index + turns) % levels.len());
        if let Some(index) = in_turn.find(is_playable).filter(|&index| index != self.level_index) {
            self.select_level(index);
        }
    }

    fn request(&mut self, peer: Peer, request: &Request, may_choose: bool) {
        match request {
            Request::Loaded if let Some(member) = self.members.get_mut(&peer) => {
                member.level = member.level.confirmed()
            }
            Request::Levels(playlist) if may_choose => self.choose_levels(playlist.clone()),
            Request::PlainLevels(plain) if may_choose => self.choose_levels(plain.clone().into_inner()),
            _ => {}
        }
    }

    fn inputs(&mut self, peer: Peer, inputs: &Inputs, now: Moment) {
        if let (Some(race), Some(member)) = (&mut self.race, self.members.get_mut(&peer))
            && inputs.heat == race.heat()
        {
            member.arrival = member.arrival.max(Some(race.arrival_of(inputs, now)));
            race.receive(peer, inputs);
        }
    }

    fn leave(&mut self, peer: Peer) {
        self.members.remove(&peer);
        if let Some(race) = &mut self.race {
            race.retire(peer);
        }
    }

    fn is_loaded(&self, roster: &Roster, rules: Rules) -> bool {
        let has_level =
            |peer| self.members.get(&peer).is_some_and(|member| member.level == LevelCopy::Loaded);
        roster.able_to_play(self).all(|member| has_level(member.peer))
            && (rules.bots == 0 || self.net_level().plan_if_made().is_some())
    }

    fn start(&mut self, GameStart { heat, seats, rules }: GameStart, _: &Roster, now: Moment) {
        self.race = Some(ServerRace::new(heat, self.net_level().clone(), seats, rules, now));
    }

    fn advance(&mut self, _: &mut Roster, rules: Rules, now: Moment, outbox: &mut Outbox) -> bool {
        if rules.bots > 0 && !self.has_asked_for_plan {
            self.has_asked_for_plan = true;
            outbox.outputs.push(Outgoing::Plan(self.net_level().plan_job()));
        }
        let Some(race) = &mut self.race else { return false };
        if let Some(snapshot) = race.advance(now) {
            for (&peer, member) in self.members.iter_mut().filter(|(_, member)| member.has_lineup) {
                outbox.outputs.push(Outgoing::Snapshot(peer, snapshot.for_one(member.arrival.take())));
            }
        }
        race.is_over()
    }

    fn inform(&mut self, roster: &Roster, _: Moment, outbox: &mut Outbox) {
        let net_level = &self.playlist.levels()[self.level_index];
        for member in roster.members.iter().filter(|member| member.protocol.can_race(net_level)) {
            let racer = self.members.entry(member.peer).or_default();
            if racer.level == LevelCopy::Due
                && let Some(notice) = Notice::level(net_level, member.protocol)
            {
                racer.level = LevelCopy::Sent;
                outbox.outputs.push(Outgoing::Notice(member.peer, notice));
            }
            if let Some(race) = &self.race
                && racer.level != LevelCopy::Superseded
                && !racer.has_lineup
            {
                racer.has_lineup = true;
                outbox.outputs.push(Outgoing::Notice(member.peer, Notice::Start(race.lineup(member.peer))));
            }
        }
    }

    fn finish(&mut self, room: &str, is_last: bool) -> Option<(Notice, ServerReport)> {
        let race = self.race.take()?;
        for member in self.members.values_mut() {
            member.has_lineup = false;
            member.arrival = None;
        }
        let levels = self.playlist.levels().len();
        if levels > 1 && !is_last {
            self.select_level((self.level_index + 1) % levels);
        }
        let results = Results { room: room.to_owned(), heat: race.heat(), places: race.places(), is_last };
        Some((Notice::Results(results.clone()), ServerReport::Results(results)))
    }
}
