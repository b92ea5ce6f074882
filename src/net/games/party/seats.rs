//! Who has each seat of a party game. One that is left is kept for the next to join under its player's name.

use std::collections::BTreeSet;

use crate::net::outbox::Peer;
use crate::net::party::{PartySeat, SeatHolder};
use crate::net::protocol::Protocol;
use crate::net::room::{Member, Occupant, Roster};

struct Seat {
    shown: PartySeat,
    /// Its player's, while they are in the room.
    peer: Option<Peer>,
    /// What its player joined as, which another member may have been called already.
    asked_name: String,
}

pub struct PartySeats {
    seats: Vec<Seat>,
    /// The members who were there at the start. None of them is somebody who has come back.
    first_members: BTreeSet<Peer>,
}

impl Seat {
    fn is_kept_for(&self, name: &str) -> bool {
        self.shown.holder == SeatHolder::Gone && (name == self.shown.name || name == self.asked_name)
    }
}

impl PartySeats {
    pub fn new(occupants: Vec<Occupant>, roster: &Roster) -> Self {
        let seat = |Occupant { entrant, peer }| {
            let member = roster.members.iter().find(|member| Some(member.peer) == peer);
            let holder = if member.is_some() { SeatHolder::Player } else { SeatHolder::Computer };
            let asked_name = member.map(|member| member.asked_name.clone()).unwrap_or_default();
            Seat { shown: PartySeat { name: entrant.name, holder }, peer, asked_name }
        };
        Self {
            seats: occupants.into_iter().map(seat).collect(),
            first_members: roster.members.iter().map(|member| member.peer).collect(),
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

    pub fn keeps_one_for(&self, name: &str) -> bool {
        self.seats.iter().any(|seat| seat.is_kept_for(name))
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
        if let Some(seat) = self.seat_of(peer) {
            self.seats[seat].peer = None;
            self.seats[seat].shown.holder = SeatHolder::Gone;
        }
    }

    /// Somebody may be back before their old connection is known to be lost, and under a numbered name until then.
    pub fn give_back(&mut self, roster: &mut Roster) {
        for index in 0..self.seats.len() {
            let is_back = |member: &&Member| {
                self.seats[index].is_kept_for(&member.asked_name)
                    && !self.first_members.contains(&member.peer)
                    && self.seat_of(member.peer).is_none()
                    && member.protocol >= Protocol::AllGames
            };
            let Some(peer) = roster.members.iter().rfind(is_back).map(|member| member.peer) else { continue };
            self.seats[index].peer = Some(peer);
            self.come_back(peer);
            roster.rename(peer, &self.seats[index].shown.name);
        }
    }
}
