//! All of a server's rooms, and who is in which. It takes messages and the time,
//! and gives out what is to be sent, printed or computed elsewhere.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::outbox::{Outbox, Outgoing, Peer};
use super::policy::Policy;
use super::protocol::{
    CloseReason, Hello, Inputs, ListedRoom, MAIN_ROOM, MAX_LISTED_ROOMS, Notice, Protocol, Purpose, Request,
};
use super::room::Room;

use super::{Moment, Playlist};

pub struct Rooms {
    policy: Policy,
    /// Shared by the rooms, so that each level is planned once.
    first_levels: Playlist,
    most_rooms: usize,
    by_name: BTreeMap<String, RoomEntry>,
    room_of_peer: BTreeMap<Peer, String>,
    /// Those who came for the list of rooms, and the last that each was sent.
    readers: BTreeMap<Peer, Option<Vec<ListedRoom>>>,
    outbox: Outbox,
}

struct RoomEntry {
    room: Room,
    password: String,
}

impl Rooms {
    pub fn new(policy: Policy, most_rooms: usize) -> Self {
        Self {
            first_levels: policy.levels.clone().unwrap_or_else(Playlist::built_in),
            outbox: Outbox { races_left: policy.races, outputs: Vec::new(), dismissals: Vec::new() },
            by_name: BTreeMap::new(),
            room_of_peer: BTreeMap::new(),
            readers: BTreeMap::new(),
            most_rooms,
            policy,
        }
    }

    /// As release 1's client does.
    #[cfg(test)]
    pub fn join(&mut self, peer: Peer, hello: &Hello) -> Result<(), CloseReason> {
        self.admit(peer, hello, Protocol::PlainLevels)
    }

    pub fn admit(&mut self, peer: Peer, hello: &Hello, protocol: Protocol) -> Result<(), CloseReason> {
        if hello.purpose == Purpose::List {
            self.readers.insert(peer, None);
            return Ok(());
        }
        let is_main = hello.room == MAIN_ROOM;
        let password = match self.by_name.get(&hello.room) {
            Some(entry) => &entry.password,
            None if is_main || !self.policy.password.is_empty() => &self.policy.password,
            None => &hello.password,
        };
        // Digests, so that the time taken says nothing about how much of a guess was right.
        if !password.is_empty() && Sha256::digest(password) != Sha256::digest(&hello.password) {
            return Err(CloseReason::WrongPassword);
        }
        let others = self.by_name.keys().filter(|&name| name != MAIN_ROOM && *name != hello.room).count();
        if !is_main && others + 1 >= self.most_rooms {
            return Err(CloseReason::TooManyRooms);
        }
        let password = password.clone();
        let entry = self.by_name.entry(hello.room.clone()).or_insert_with(|| RoomEntry {
            room: Room::new(hello.room.clone(), &self.policy, self.first_levels.clone()),
            password,
        });
        entry.room.admit(peer, hello, protocol)?;
        self.room_of_peer.insert(peer, hello.room.clone());
        Ok(())
    }

    pub fn leave(&mut self, peer: Peer) {
        if let Some(room) = self.room_of(peer) {
            room.leave(peer);
        }
        self.room_of_peer.remove(&peer);
        self.readers.remove(&peer);
    }

    pub fn request(&mut self, peer: Peer, request: Request) {
        if let Some(room) = self.room_of(peer) {
            room.request(peer, request);
        }
    }

    pub fn inputs(&mut self, peer: Peer, inputs: &Inputs, now: Moment) {
        if let Some(room) = self.room_of(peer) {
            room.inputs(peer, inputs, now);
        }
    }

    /// Runs every room up to this moment.
    pub fn advance(&mut self, now: Moment) -> Vec<Outgoing> {
        self.by_name.retain(|_, RoomEntry { room, .. }| {
            room.advance(now, &mut self.outbox);
            !room.is_deserted()
        });
        for (&peer, sent) in &mut self.readers {
            let listed = |entry: &RoomEntry| entry.room.listed(!entry.password.is_empty());
            let rooms = Vec::from_iter(self.by_name.values().map(listed).take(MAX_LISTED_ROOMS));
            if sent.as_ref() != Some(&rooms) {
                *sent = Some(rooms.clone());
                self.outbox.outputs.push(Outgoing::Notice(peer, Notice::Rooms(rooms)));
            }
        }
        std::mem::take(&mut self.outbox.outputs)
    }

    /// Those who have been sent away since the last call. Each is to [`leave`](Self::leave) like any other.
    pub fn take_dismissals(&mut self) -> Vec<(Peer, CloseReason)> {
        std::mem::take(&mut self.outbox.dismissals)
    }

    pub fn is_empty(&self) -> bool {
        self.by_name.is_empty() && self.readers.is_empty()
    }

    /// Every race that was to be run has been, and its results are acknowledged.
    pub fn is_finished(&self, now: Moment) -> bool {
        self.outbox.races_left == Some(0) && self.by_name.values().all(|entry| entry.room.is_settled(now))
    }

    fn room_of(&mut self, peer: Peer) -> Option<&mut Room> {
        Some(&mut self.by_name.get_mut(self.room_of_peer.get(&peer)?)?.room)
    }
}
