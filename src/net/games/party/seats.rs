//! Who has each seat of a party game. One that is left is kept for the next to join under its player's name.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::net::Moment;
use crate::net::outbox::Peer;
use crate::net::party::{PartySeat, SeatHolder};
use crate::net::protocol::Protocol;
use crate::net::room::{Member, Occupant, Roster};

/// Somebody may be back this long before their old connection is known to be lost.
const EARLY_RETURN: Duration = Duration::from_secs(6);

struct Seat {
    shown: PartySeat,
    /// Its player's, while they are in the room.
    peer: Option<Peer>,
    /// What its player joined as, which another member may have been called already.
    asked_name: String,
    left_at: Option<Moment>,
}

pub struct PartySeats {
    seats: Vec<Seat>,
    /// When each member joined. `None` for those who were there at the start.
    joined_at: BTreeMap<Peer, Option<Moment>>,
}

impl PartySeats {
    pub fn new(occupants: Vec<Occupant>, roster: &Roster) -> Self {
        let seat = |Occupant { entrant, peer }| {
            let member = roster.members.iter().find(|member| Some(member.peer) == peer);
            let holder = if member.is_some() { SeatHolder::Player } else { SeatHolder::Computer };
            let asked_name = member.map(|member| member.asked_name.clone()).unwrap_or_default();
            Seat { shown: PartySeat { name: entrant.name, holder }, peer, asked_name, left_at: None }
        };
        Self {
            seats: occupants.into_iter().map(seat).collect(),
            joined_at: roster.members.iter().map(|member| (member.peer, None)).collect(),
        }
    }

    pub fn shown(&self) -> Vec<PartySeat> {
        self.seats.iter().map(|seat| seat.shown.clone()).collect()
    }

    pub fn seat_of(&self, peer: Peer) -> Option<usize> {
        self.seats.iter().position(|seat| seat.peer == Some(peer))
    }

    pub fn has_player(&self, seat: usize) -> bool {
        self.seats[seat].shown.holder == SeatHolder::Player
    }

    /// Whether anybody who has a seat is in the room.
    pub fn has_any_player(&self) -> bool {
        self.seats.iter().any(|seat| seat.peer.is_some())
    }

    pub fn mark_idle(&mut self, seat: usize) {
        self.seats[seat].shown.holder = SeatHolder::Idle;
    }

    pub fn come_back(&mut self, peer: Peer) {
        if let Some(seat) = self.seat_of(peer) {
            self.seats[seat].shown.holder = SeatHolder::Player;
        }
    }

    pub fn leave(&mut self, peer: Peer) {
        self.joined_at.remove(&peer);
        if let Some(seat) = self.seat_of(peer) {
            self.seats[seat].peer = None;
            self.seats[seat].shown.holder = SeatHolder::Gone;
        }
    }

    pub fn give_back(&mut self, roster: &mut Roster, now: Moment) {
        for member in &roster.members {
            self.joined_at.entry(member.peer).or_insert(Some(now));
        }
        for index in 0..self.seats.len() {
            if self.seats[index].shown.holder != SeatHolder::Gone {
                continue;
            }
            self.seats[index].left_at.get_or_insert(now);
            let owner = roster.members.iter().rfind(|member| self.is_back(member, &self.seats[index]));
            let Some(peer) = owner.map(|member| member.peer) else { continue };
            let seat = &mut self.seats[index];
            seat.peer = Some(peer);
            seat.left_at = None;
            seat.shown.holder = SeatHolder::Player;
            roster.rename(peer, &seat.shown.name);
        }
    }

    /// A namesake who was watching all along is not.
    fn is_back(&self, member: &Member, seat: &Seat) -> bool {
        let joined_at = self.joined_at.get(&member.peer).copied().flatten();
        [&seat.shown.name, &seat.asked_name].contains(&&member.asked_name)
            && joined_at.map(|joined_at| joined_at + EARLY_RETURN) >= seat.left_at
            && self.seat_of(member.peer).is_none()
            && member.protocol >= Protocol::AllGames
    }
}
