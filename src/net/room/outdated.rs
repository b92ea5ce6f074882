//! Members whose game is too old for the room's level. They sit its races out and are told why:
//! a person in the lobby, and a bot, which shows no lobby, by being sent away.

use super::{Room, RoomPhase};
use crate::net::outbox::Outbox;
use crate::net::protocol::{CloseReason, Lobby, Protocol};

impl Room {
    /// Whether it has a level for that protocol, or a host may yet choose one.
    pub(super) fn may_ever_race(&self, protocol: Protocol) -> bool {
        self.may_choose_levels || self.playlist.levels().iter().any(|net_level| protocol.can_race(net_level))
    }

    pub(super) fn can_anyone_race(&self) -> bool {
        self.roster.able_to_race(self.net_level()).next().is_some()
    }

    /// Or else the room would wait for ever.
    pub(super) fn skip_levels_that_nobody_can_race(&mut self) {
        if !matches!(self.phase, RoomPhase::Waiting) || self.can_anyone_race() {
            return;
        }
        let levels = self.playlist.levels();
        let mut in_turn = (1..levels.len()).map(|turns| (self.level_index + turns) % levels.len());
        if let Some(index) = in_turn.find(|&index| self.roster.able_to_race(&levels[index]).next().is_some())
        {
            self.select_level(index);
        }
    }

    /// They stay while a host may still pass on to another level, and until they have their last results.
    pub(super) fn dismiss_outdated_bots(&mut self, outbox: &mut Outbox) {
        if matches!(self.phase, RoomPhase::Waiting) && self.roster.host().is_some() {
            return;
        }
        let net_level = &self.playlist.levels()[self.level_index];
        let dismissed = self.roster.members.extract_if(.., |member| {
            member.is_bot && !member.protocol.can_race(net_level) && member.unacknowledged.is_none()
        });
        outbox.dismissals.extend(dismissed.map(|member| (member.peer, CloseReason::LevelTooNew)));
    }
}

/// Release 1's lobby has no place for a message, so the reason stands in for the level's name.
/// It has room for about 20 letters there, as long as no "1 of 5" goes before them.
pub fn with_reason(lobby: &Lobby) -> Lobby {
    Lobby { level: "Needs a newer game".into(), level_index: 0, level_count: 1, ..lobby.clone() }
}
