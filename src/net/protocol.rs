//! Every message between a player and a server, in postcard's encoding.
//! Whatever `decode` returns is safe to use: its numbers are in range and its names are only text.
//! Older releases read these too: a new protocol adds variants at the end of an enum, and changes nothing else.

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::hello::{Hello, PlainHello, Purpose};
use super::level_data::{PlainLevel, PlainPlaylist};
use super::limits::{MAX_DATAGRAM_BYTES, MAX_MEMBERS, MAX_MESSAGE_BYTES, MAX_ROOM_CHARS};
pub use super::version::{Protocol, Version};
use super::{GameKind, NetLevel, Playlist};
use crate::base::names;
use crate::race::rival::Strength;
use crate::race::{Collisions, Command, MAX_RACERS, Time};
use crate::store::designs::Design;

/// The room of a player who names none. It is always there to be joined.
pub const MAIN_ROOM: &str = "main";
/// How many colour schemes a marble can have.
pub const LIVERIES: usize = MAX_RACERS;
/// Each datagram repeats this many ticks of commands, so that a lost one costs nothing.
pub const REPEATED_COMMANDS: usize = 32;

pub const MAX_LISTED_ROOMS: usize = 64;

const HAS_EXTRAS: &str = "has extras such as rings or moving ground";

pub trait WireMessage: DeserializeOwned + Send + 'static {
    const MAX_BYTES: usize;

    /// It and the bytes that are left over.
    fn take_from(bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        postcard::take_from_bytes(bytes)
    }

    /// With its names cleaned, or `None` if no honest peer would have sent it.
    fn checked(self) -> Option<Self>;
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

pub fn decode<M: WireMessage>(bytes: &[u8]) -> Option<M> {
    if bytes.len() > M::MAX_BYTES {
        return None;
    }
    let (message, rest) = M::take_from(bytes).ok()?;
    message.checked().filter(|_| rest.is_empty())
}

/// A room's name as it is compared and shown.
pub fn room_name(typed: &str) -> String {
    let name: String = names::title(typed).to_lowercase().chars().take(MAX_ROOM_CHARS).collect();
    if name.is_empty() { MAIN_ROOM.to_owned() } else { name.trim_end().to_owned() }
}

/// From a player in a room. Those that are the host's alone are ignored from anyone else.
#[derive(Clone, Serialize, Deserialize)]
pub enum Request {
    Ready(bool),
    Livery(usize),
    /// The level that was sent last can now be raced.
    Loaded,
    /// Acknowledges the results of the race with this number.
    GotResults(u32),
    /// [`Request::Levels`] in protocol 1.
    PlainLevels(PlainPlaylist),
    Rules(Rules),
    /// Without waiting for those who are not ready.
    Start,
    Levels(Playlist),
    /// The word for the design of the player's marble. One that is not known is no fault. Not in protocol 1.
    Design(String),
}

impl Request {
    /// Asks for these levels, or says why a server of this protocol cannot race them.
    pub fn levels(playlist: Playlist, protocol: Protocol) -> anyhow::Result<Self> {
        match protocol {
            Protocol::AllGames => Ok(Self::Levels(playlist)),
            Protocol::PlainLevels => PlainPlaylist::new(playlist).map(Self::PlainLevels).map_err(|refused| {
                anyhow!("the server's game is too old for {}, which {HAS_EXTRAS}", refused.name())
            }),
        }
    }
}

impl WireMessage for Request {
    const MAX_BYTES: usize = MAX_MESSAGE_BYTES;

    fn checked(self) -> Option<Self> {
        let is_valid = match &self {
            Self::Livery(livery) => *livery < LIVERIES,
            Self::Rules(rules) => rules.is_valid(),
            _ => true,
        };
        is_valid.then_some(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub collisions: Collisions,
    /// At most this many computer players take the seats that are left.
    pub bots: usize,
    pub strength: Strength,
}

impl Rules {
    pub const USUAL: Self = Self { collisions: Collisions::On, bots: 0, strength: Strength::Skilled };

    fn is_valid(&self) -> bool {
        self.bots < MAX_RACERS
    }
}

/// From the server, in order and for certain.
#[derive(Clone, Serialize, Deserialize)]
pub enum Notice {
    Lobby(Lobby),
    /// [`Notice::Level`] in protocol 1.
    PlainLevel(PlainLevel),
    Start(Lineup),
    Results(Results),
    /// The level of the next [`Notice::Start`]. No other is sent until it is [`Request::Loaded`].
    Level(NetLevel),
    /// The names of the members whose game is too old for the room's level, when they change. Not in protocol 1.
    Outdated(Vec<String>),
    /// When they change. Not in protocol 1, whose players see each marble in its livery alone.
    Designs(Designs),
    /// To one who came for [`Purpose::List`].
    Rooms(Vec<ListedRoom>),
}

impl Notice {
    /// `None` if that protocol cannot race the level.
    pub fn level(net_level: &NetLevel, protocol: Protocol) -> Option<Self> {
        match protocol {
            Protocol::AllGames => Some(Self::Level(net_level.clone())),
            Protocol::PlainLevels => PlainLevel::new(net_level).map(Self::PlainLevel),
        }
    }
}

impl WireMessage for Notice {
    const MAX_BYTES: usize = MAX_MESSAGE_BYTES;

    fn checked(mut self) -> Option<Self> {
        let is_valid = match &mut self {
            Self::Lobby(lobby) => {
                lobby.room = room_name(&lobby.room);
                lobby.level = names::title(&lobby.level);
                lobby.rules.is_valid()
                    && lobby.own < lobby.members.len()
                    && lobby.members.len() <= MAX_MEMBERS
                    && lobby.members.iter_mut().all(|member| member.entrant.check())
            }
            Self::PlainLevel(_) | Self::Level(_) => true,
            Self::Outdated(outdated) => {
                outdated.iter_mut().for_each(|name| *name = names::player(name));
                outdated.len() <= MAX_MEMBERS
            }
            Self::Designs(designs) => designs.0.len() <= MAX_MEMBERS,
            Self::Rooms(rooms) => {
                rooms.iter_mut().for_each(|room| room.name = room_name(&room.name));
                rooms.len() <= MAX_LISTED_ROOMS
            }
            Self::Start(lineup) => {
                (1..=MAX_RACERS).contains(&lineup.seats.len())
                    && lineup.own_seat.is_none_or(|seat| seat < lineup.seats.len())
                    && lineup.seats.iter_mut().all(NetEntrant::check)
            }
            Self::Results(results) => {
                results.room = room_name(&results.room);
                results.places.len() <= MAX_RACERS
                    && results.places.iter_mut().all(|place| place.seat < MAX_RACERS && place.entrant.check())
            }
        };
        is_valid.then_some(self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetEntrant {
    pub name: String,
    pub livery: usize,
}

impl NetEntrant {
    fn check(&mut self) -> bool {
        self.name = names::player(&self.name);
        self.livery < LIVERIES
    }
}

/// The members whose marbles have a design: each one's name, and the design's word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Designs(Vec<(String, String)>);

impl Designs {
    /// Of several who want one design the first gets it, so that no two marbles differ by colour alone.
    pub fn share_out<'a>(wishes: impl Iterator<Item = (&'a str, Design)>) -> Self {
        let mut given: Vec<(String, String)> = Vec::new();
        for (name, design) in wishes.filter(|&(_, design)| design != Design::Classic) {
            if given.iter().all(|(_, word)| word != design.word()) {
                given.push((name.to_owned(), design.word().to_owned()));
            }
        }
        Self(given)
    }

    #[cfg_attr(not(any(test, feature = "client")), expect(dead_code, reason = "a bot draws no marbles"))]
    pub fn of(&self, name: &str) -> Design {
        let found = self.0.iter().find(|(member, _)| member == name);
        found.and_then(|(_, word)| Design::from_word(word)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub room: String,
    pub members: Vec<LobbyMember>,
    /// The receiver's place among the members.
    pub own: usize,
    pub level: String,
    /// Its place, from 0, and how many the playlist has.
    pub level_index: u8,
    pub level_count: u8,
    pub may_choose_levels: bool,
    pub rules: Rules,
    pub stage: RoomStatus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyMember {
    pub entrant: NetEntrant,
    pub is_ready: bool,
    pub is_host: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedRoom {
    pub name: String,
    pub game: GameKind,
    pub members: u8,
    pub is_playing: bool,
    pub has_password: bool,
}

/// What a room is doing, or waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomStatus {
    WaitingForReady,
    WaitingForPlayers(u8),
    /// The next race starts by itself.
    Starting,
    Racing,
    /// The server has started all the races that it was to.
    Closing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lineup {
    /// The race's number in its room. It also rotates the places on the grid.
    pub heat: u32,
    pub seats: Vec<NetEntrant>,
    /// `None` for one who watches.
    pub own_seat: Option<usize>,
    pub collisions: Collisions,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub room: String,
    pub heat: u32,
    /// The winner first.
    pub places: Vec<RacerResult>,
    /// The room will race no more.
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RacerResult {
    pub seat: usize,
    pub entrant: NetEntrant,
    pub time: Option<Time>,
    pub falls: u32,
    pub has_left: bool,
}

/// A player's datagram. One who watches sends it without commands, to keep time by.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inputs {
    pub heat: u32,
    /// On the player's own clock, from any beginning.
    pub sent_millis: u32,
    /// The tick that the last of the commands leads to.
    pub tick: u32,
    pub commands: Vec<Command>,
}

impl WireMessage for Inputs {
    const MAX_BYTES: usize = MAX_DATAGRAM_BYTES;

    fn checked(self) -> Option<Self> {
        (self.commands.len() <= REPEATED_COMMANDS.min(self.tick as usize)).then_some(self)
    }
}

/// Why a connection is closed. Its number is QUIC's error code, which never changes, and goes with a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CloseReason {
    #[error("the game was closed")]
    Closed = 0,
    #[error("the versions differ")]
    OtherVersion = 1,
    #[error("the room needs a password, and that was not it")]
    WrongPassword = 2,
    #[error("the room is full")]
    RoomFull = 3,
    #[error("there is no such room, and the server has no space for another")]
    TooManyRooms = 4,
    #[error("a message was malformed or over the size limit")]
    Malformed = 5,
    #[error("the connection could not keep up")]
    TooSlow = 6,
    #[error("the room's level {HAS_EXTRAS}, and your game is too old for it: update Crazy Marbles")]
    LevelTooNew = 7,
}
