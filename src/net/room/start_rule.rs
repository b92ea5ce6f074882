//! When a room's next game starts.

use std::time::Duration;

use super::roster::Member;
use crate::net::Moment;

/// Between games that start by themselves.
const TIME_BETWEEN_GAMES: Duration = Duration::from_secs(6);
/// For which a quick match waits for more players, before computers take their seats.
pub const QUICK_MATCH_WAIT: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartRule {
    /// When all are ready, or the host has said so.
    Ready { is_ordered: bool },
    /// When this many have joined, and from then on after each pause.
    Quorum(u8),
    /// When ready players fill the seats, or at this moment, which the first of them sets.
    QuickMatch { due: Option<Moment> },
}

/// How things stand in a room that is between games.
pub struct Gathering<'a> {
    pub members: usize,
    /// The members who can play the next game.
    pub players: Vec<&'a Member>,
    pub seats: usize,
    pub last_finish: Option<Moment>,
}

impl StartRule {
    pub fn is_met(&mut self, gathering: &Gathering, now: Moment) -> bool {
        let Gathering { members, players, seats, last_finish } = gathering;
        let ready = players.iter().filter(|member| member.is_ready).count();
        let has_rested = last_finish.is_none_or(|finish| now >= finish + TIME_BETWEEN_GAMES);
        // Computer players are ready at once, so by themselves they would never pause.
        let may_hurry = has_rested || players.iter().any(|member| !member.is_bot);
        match self {
            Self::Quorum(_) if last_finish.is_some() => has_rested,
            Self::Quorum(quorum) => *members >= usize::from(*quorum),
            Self::Ready { is_ordered } => *is_ordered || (ready == players.len() && may_hurry),
            Self::QuickMatch { due } => {
                *due = (ready > 0).then(|| due.unwrap_or(now + QUICK_MATCH_WAIT));
                (ready >= *seats && may_hurry) || due.is_some_and(|due| now >= due)
            }
        }
    }

    /// Only a room that waits for its members to be ready takes orders.
    pub fn order(&mut self) {
        if let Self::Ready { is_ordered } = self {
            *is_ordered = true;
        }
    }

    /// For the next game.
    pub fn reset(&mut self) {
        match self {
            Self::Ready { is_ordered } => *is_ordered = false,
            Self::QuickMatch { due } => *due = None,
            Self::Quorum(_) => {}
        }
    }

    pub fn seconds_to_start(self, now: Moment) -> Option<u8> {
        let Self::QuickMatch { due } = self else { return None };
        due.map(|due| due.saturating_sub(now).as_secs_f64().ceil() as u8)
    }
}
