//! What a room itself tells its members: the lobby when it changes, and each other's signals.

use std::time::Duration;

use super::{GameSummary, Room, RoomPhase, StartRule, outdated};
use crate::net::Moment;
use crate::net::outbox::{Outbox, Outgoing};
use crate::net::protocol::{ChosenGame, Designs, Lobby, Notice, Protocol, RoomStatus};

const LOBBY_GAP: Duration = Duration::from_millis(50);
/// Of the signals that one member gives within this time of the last, only the newest is passed on, and late.
const SIGNAL_GAP: Duration = Duration::from_secs(1);

/// What a member was last sent.
#[derive(Default)]
pub struct Told {
    lobby: Option<Lobby>,
    outdated: Vec<String>,
    designs: Designs,
    chosen: ChosenGame,
}

/// Returns the present value if it is news.
fn update<T: Clone + PartialEq>(told: &mut T, present: &T) -> Option<T> {
    (told != present).then(|| {
        told.clone_from(present);
        present.clone()
    })
}

impl Room {
    pub(super) fn send_lobby(&mut self, now: Moment, outbox: &mut Outbox) {
        if now < self.next_lobby {
            return;
        }
        self.next_lobby = now + LOBBY_GAP;
        let game = &*self.games[self.chosen].1;
        let GameSummary { setup, level, level_index, level_count, may_choose_levels } = game.summary();
        let mut lobby = Lobby {
            room: self.name.clone(),
            members: self.roster.listed(self.host()),
            own: 0,
            level,
            level_index,
            level_count,
            may_choose_levels,
            rules: self.rules,
            stage: self.status(outbox),
        };
        let seconds_to_start = self.start_rule.seconds_to_start(now);
        let chosen = ChosenGame {
            setup,
            may_be_changed: self.games.len() > 1,
            is_quick_match: self.is_quick_match(),
            seconds_to_start,
        };
        let outdated = self.roster.outdated(game);
        let designs = self.roster.designs();
        for (own, member) in self.roster.members.iter_mut().enumerate() {
            let told = &mut member.told;
            let mut send = |notice| outbox.outputs.push(Outgoing::Notice(member.peer, notice));
            if member.protocol >= Protocol::AllGames {
                let changes = [
                    update(&mut told.outdated, &outdated).map(Notice::Outdated),
                    update(&mut told.designs, &designs).map(Notice::Designs),
                    update(&mut told.chosen, &chosen).map(Notice::Game),
                ];
                changes.into_iter().flatten().for_each(&mut send);
            }
            lobby.own = own;
            let can_play = game.refusal(member.protocol).is_none();
            let shown = if can_play { &lobby } else { &outdated::with_reason(&lobby) };
            if told.lobby.as_ref() != Some(shown) {
                told.lobby = Some(shown.clone());
                send(Notice::Lobby(shown.clone()));
            }
        }
    }

    pub(super) fn pass_on_signals(&mut self, now: Moment, outbox: &mut Outbox) {
        for index in 0..self.roster.members.len() {
            let giver = &mut self.roster.members[index];
            let Some(signal) = giver.signal.take_if(|_| now >= giver.next_signal) else { continue };
            giver.next_signal = now + SIGNAL_GAP;
            let notice = Notice::Signal { from: giver.name().to_owned(), signal };
            let listeners = self
                .roster
                .members
                .iter()
                .filter(|member| member.protocol >= Protocol::AllGames && !member.is_bot);
            outbox.outputs.extend(listeners.map(|member| Outgoing::Notice(member.peer, notice.clone())));
        }
    }

    fn status(&self, outbox: &Outbox) -> RoomStatus {
        match (self.phase, self.start_rule) {
            (RoomPhase::Playing, _) => RoomStatus::Playing,
            _ if outbox.games_left == Some(0) => RoomStatus::Closing,
            (RoomPhase::Waiting, StartRule::Ready { .. } | StartRule::QuickMatch { .. }) => {
                RoomStatus::WaitingForReady
            }
            (RoomPhase::Waiting, StartRule::Quorum(quorum)) if self.games_started == 0 => {
                RoomStatus::WaitingForPlayers(quorum)
            }
            _ => RoomStatus::Starting,
        }
    }
}
