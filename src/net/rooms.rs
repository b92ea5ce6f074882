//! All of a server's rooms, and who is in which. It takes messages and the time,
//! and gives out what is to be sent, printed or computed elsewhere.

use std::collections::BTreeMap;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::limits::MAX_MEMBERS;
use super::outbox::{Outbox, Outgoing, Peer};
use super::policy::Policy;
use super::protocol::{
    CloseReason, Hello, Inputs, ListedRoom, MAIN_ROOM, MAX_LISTED_ROOMS, Notice, Protocol, Purpose, Request,
    Rules,
};
use super::room::{Room, StartRule};
use super::{GameKind, Moment, Playlist, games};

const LIST_GAP: Duration = Duration::from_millis(500);

pub struct Rooms {
    policy: Policy,
    /// Shared by the rooms, so that each level is planned once.
    first_levels: Playlist,
    most_rooms: usize,
    by_name: BTreeMap<String, RoomEntry>,
    room_of_peer: BTreeMap<Peer, String>,
    /// Those who came for the list of rooms, and the last that each was sent.
    readers: BTreeMap<Peer, Option<Vec<ListedRoom>>>,
    next_list: Moment,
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
            outbox: Outbox { games_left: policy.races, outputs: Vec::new(), dismissals: Vec::new() },
            by_name: BTreeMap::new(),
            room_of_peer: BTreeMap::new(),
            readers: BTreeMap::new(),
            next_list: Moment::ZERO,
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
        let name = match hello.purpose {
            Purpose::Join => self.named_room(hello)?,
            Purpose::QuickMatch(game) => self.quick_match(hello, game)?,
            Purpose::List => {
                check_password(&self.policy.password, hello)?;
                self.readers.insert(peer, None);
                return Ok(());
            }
        };
        let entry = self.by_name.get_mut(&name).expect("the room was just found or opened");
        entry.room.admit(peer, hello, protocol)?;
        self.room_of_peer.insert(peer, name);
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
        self.send_list(now);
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
        self.outbox.games_left == Some(0) && self.by_name.values().all(|entry| entry.room.is_settled(now))
    }

    /// Opens it if need be.
    fn named_room(&mut self, hello: &Hello) -> Result<String, CloseReason> {
        let name = hello.room.clone();
        if let Some(entry) = self.by_name.get(&name) {
            check_password(&entry.password, hello)?;
            return Ok(name);
        }
        check_password(&self.policy.password, hello)?;
        let password = if name == MAIN_ROOM { &self.policy.password } else { &hello.password }.clone();
        let kinds = self.policy.game.map_or(GameKind::ALL.to_vec(), |game| vec![game]);
        let start_rule =
            self.policy.players.map_or(StartRule::Ready { is_ordered: false }, StartRule::Quorum);
        let room = self.new_room(&name, &kinds, self.policy.rules, start_rule)?;
        self.by_name.insert(name.clone(), RoomEntry { room, password });
        Ok(name)
    }

    /// One that waits for more players, or else a new one.
    fn quick_match(&mut self, hello: &Hello, game: GameKind) -> Result<String, CloseReason> {
        check_password(&self.policy.password, hello)?;
        if self.policy.game.is_some_and(|only| only != game) {
            return Err(CloseReason::OtherGame);
        }
        // A game hosted from the menu has only the one room, where all who wait there are.
        if self.most_rooms == 1 {
            if self.by_name.get(MAIN_ROOM).is_some_and(|main| main.room.kind() != game) {
                return Err(CloseReason::OtherGame);
            }
            return self.named_room(&Hello { room: MAIN_ROOM.into(), ..hello.clone() });
        }
        let is_waiting = |room: &Room| room.is_quick_match() && room.kind() == game && room.has_free_seat();
        if let Some((name, _)) = self.by_name.iter().find(|(_, entry)| is_waiting(&entry.room)) {
            return Ok(name.clone());
        }
        let mut names = (1..).map(|number| format!("quick {number}"));
        let name =
            names.find(|name| !self.by_name.contains_key(name)).expect("there are always more numbers");
        let rules = Rules { bots: game.seats() - 1, ..self.policy.rules };
        let room = self.new_room(&name, &[game], rules, StartRule::QuickMatch { due: None })?;
        self.by_name.insert(name.clone(), RoomEntry { room, password: self.policy.password.clone() });
        Ok(name)
    }

    fn new_room(
        &mut self,
        name: &str,
        kinds: &[GameKind],
        rules: Rules,
        start_rule: StartRule,
    ) -> Result<Room, CloseReason> {
        if name != MAIN_ROOM {
            self.make_space()?;
        }
        let open = |&kind: &GameKind| (kind, games::open(kind, &self.policy, &self.first_levels));
        Ok(Room::new(name.to_owned(), kinds.iter().map(open).collect(), rules, start_rule))
    }

    /// For one more beside the main room. A game that everybody has left gives way, so that nobody can hold a room from outside it.
    fn make_space(&mut self) -> Result<(), CloseReason> {
        let others = || self.by_name.iter().filter(|(name, _)| *name != MAIN_ROOM);
        if others().count() + 1 >= self.most_rooms {
            let (empty, _) =
                others().find(|(_, entry)| entry.room.is_empty()).ok_or(CloseReason::TooManyRooms)?;
            self.by_name.remove(&empty.clone());
        }
        Ok(())
    }

    fn send_list(&mut self, now: Moment) {
        if self.readers.is_empty() || now < self.next_list {
            return;
        }
        self.next_list = now + LIST_GAP;
        let rooms = self.open_rooms();
        for (&peer, sent) in self.readers.iter_mut().filter(|(_, sent)| sent.as_ref() != Some(&rooms)) {
            *sent = Some(rooms.clone());
            self.outbox.outputs.push(Outgoing::Notice(peer, Notice::Rooms(rooms.clone())));
        }
    }

    /// Those that are not full: the main one, even if it is empty, and then those that wait for players.
    fn open_rooms(&self) -> Vec<ListedRoom> {
        let listed = |entry: &RoomEntry| entry.room.listed(entry.password != self.policy.password);
        let mut rooms = Vec::from_iter(self.by_name.values().map(listed));
        if !self.by_name.contains_key(MAIN_ROOM) {
            let game = self.policy.game.unwrap_or(GameKind::Race);
            rooms.push(ListedRoom {
                name: MAIN_ROOM.into(),
                game,
                members: 0,
                is_playing: false,
                has_password: false,
            });
        }
        rooms.retain(|room| usize::from(room.members) < MAX_MEMBERS);
        rooms.sort_by_key(|room| (room.name != MAIN_ROOM, room.has_password, room.is_playing));
        rooms.truncate(MAX_LISTED_ROOMS);
        rooms
    }

    fn room_of(&mut self, peer: Peer) -> Option<&mut Room> {
        Some(&mut self.by_name.get_mut(self.room_of_peer.get(&peer)?)?.room)
    }
}

/// An empty one lets anybody in.
fn check_password(password: &str, hello: &Hello) -> Result<(), CloseReason> {
    // Digests, so that the time taken says nothing about how much of a guess was right.
    let is_right = password.is_empty() || Sha256::digest(password) == Sha256::digest(&hello.password);
    if is_right { Ok(()) } else { Err(CloseReason::WrongPassword) }
}
