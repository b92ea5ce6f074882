//! Members whose game is too old for what the room plays. They sit it out and are told why:
//! a person in the lobby, and a bot, which shows no lobby, by being sent away.

use super::{Room, RoomPhase};
use crate::net::outbox::Outbox;
use crate::net::protocol::{CloseReason, Lobby, Protocol};

impl Room {
    /// Why that protocol can play nothing here, whatever a host may choose.
    pub(super) fn lasting_refusal(&self, protocol: Protocol) -> Option<CloseReason> {
        let refusals: Option<Vec<_>> =
            self.games.iter().map(|(_, game)| game.lasting_refusal(protocol)).collect();
        refusals?.first().copied()
    }

    pub(super) fn can_anyone_play(&self) -> bool {
        self.roster.able_to_play(self.game()).next().is_some()
    }

    /// Release 1's lobby has no row for the game, so its host would be left with one that it can never play.
    pub(super) fn skip_what_the_host_cannot_change(&mut self) {
        let host = self.host().filter(|_| self.phase == RoomPhase::Waiting);
        let Some(protocol) = host.and_then(|host| self.roster.get_mut(host)).map(|host| host.protocol) else {
            return;
        };
        if self.game().lasting_refusal(protocol).is_some()
            && let Some(&(kind, _)) =
                self.games.iter().find(|(_, game)| game.lasting_refusal(protocol).is_none())
        {
            self.choose(kind);
        }
    }

    /// Or else the room would wait for ever.
    pub(super) fn skip_what_nobody_can_play(&mut self) {
        if self.phase != RoomPhase::Waiting || self.can_anyone_play() {
            return;
        }
        for (index, (_, game)) in self.games.iter_mut().enumerate() {
            game.skip_to_playable(&self.roster);
            if self.roster.able_to_play(&**game).next().is_some() {
                self.chosen = index;
                return;
            }
        }
    }

    /// They stay while a host may still choose something else, and until they have their last results.
    pub(super) fn dismiss_outdated_bots(&mut self, outbox: &mut Outbox) {
        if self.phase == RoomPhase::Waiting && self.host().is_some() {
            return;
        }
        let game = &self.games[self.chosen].1;
        self.roster.members.retain(|member| {
            let may_go = member.is_bot && member.unacknowledged.is_none();
            let refusal = game.refusal(member.protocol).filter(|_| may_go);
            outbox.dismissals.extend(refusal.map(|reason| (member.peer, reason)));
            refusal.is_none()
        });
    }
}

/// Release 1's lobby has no place for a message, so the reason stands in for the level's name.
/// It has room for about 20 letters there, as long as no "1 of 5" goes before them.
pub fn with_reason(lobby: &Lobby) -> Lobby {
    Lobby { level: "Needs a newer game".into(), level_index: 0, level_count: 1, ..lobby.clone() }
}
