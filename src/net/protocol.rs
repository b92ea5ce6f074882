//! Every message between a player and a server, in postcard's encoding.
//! Whatever `decode` returns is safe to use: its numbers are in range and its names are only text.
//! Older releases read these too: a new protocol adds variants at the end of an enum, and changes nothing else.

use std::time::Duration;

use anyhow::anyhow;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use super::hello::{Hello, PlainHello, Purpose};
use super::level_data::{PlainLevel, PlainPlaylist};
use super::limits::{MAX_DATAGRAM_BYTES, MAX_MEMBERS, MAX_MESSAGE_BYTES, MAX_ROOM_CHARS};
pub use super::lobby::{
    ChosenGame, Designs, GameSetup, ListedRoom, Lobby, LobbyMember, NetEntrant, RoomStatus, Rules,
};
use super::party::{MAX_COMMANDS, NetMap, PartyCommand, PartyNews, PartyResults};
use super::signal::Signal;
pub use super::version::{Protocol, Version};
use super::{GameKind, NetLevel, Playlist};
use crate::base::names;
use crate::party::maze;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Collisions, Command, MAX_RACERS, Tick, Time};

/// The room of a player who names none. It is always there to be joined.
pub const MAIN_ROOM: &str = "main";
/// How many colour schemes a marble can have.
pub const LIVERIES: usize = MAX_RACERS;
/// Each datagram repeats this many ticks of commands, so that a lost one costs nothing.
pub const REPEATED_COMMANDS: usize = 32;

/// From the lineup to the first tick: three seconds of counting, and one in which the players set their clocks.
pub const COUNTDOWN: Duration = Duration::from_secs(4);
/// How far a player may run ahead of the server.
pub const MAX_LEAD: Tick = Tick(3 * TICKS_PER_SECOND);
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
    Game(GameKind),
    MazeOptions(maze::Options),
    SeekMap(NetMap),
    /// In a party game. They count only in the turn with this number, and only from its player.
    Play {
        turn: u32,
        commands: Vec<PartyCommand>,
    },
    /// From a player for whom the computer has been playing.
    ComeBack,
    Signal(Signal),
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
            Self::Play { commands, .. } => commands.len() <= MAX_COMMANDS,
            Self::SeekMap(net_map) => return net_map.clone().checked().map(Self::SeekMap),
            _ => true,
        };
        is_valid.then_some(self)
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
    /// When it changes, just before the lobby that goes with it.
    Game(ChosenGame),
    Party(PartyNews),
    PartyResults(PartyResults),
    /// To all members, with the one who gave it.
    Signal {
        from: String,
        signal: Signal,
    },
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
            Self::Game(_) => true,
            Self::Party(news) => news.check(),
            Self::PartyResults(results) => results.check(),
            Self::Signal { from, .. } => {
                *from = names::player(from);
                true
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
    #[error(
        "the room plays a party game, and your game is too old to play that online: update Crazy Marbles"
    )]
    GameTooNew = 8,
    #[error("this server does not play that game, or not just now")]
    OtherGame = 9,
}
