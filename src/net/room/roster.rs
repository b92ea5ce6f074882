//! The members of a room, in the order in which they joined, and who of them gets a seat.
//! No two have the same name, and no two marbles of a race look alike.

use std::cmp::Reverse;

use crate::base::names::MAX_PLAYER_CHARS;
use crate::net::NetLevel;
use crate::net::limits::MAX_MEMBERS;
use crate::net::outbox::Peer;
use crate::net::protocol::{CloseReason, Designs, Hello, LIVERIES, Lobby, LobbyMember, NetEntrant, Protocol};
use crate::race::MAX_RACERS;
use crate::store::designs::Design;

/// How far a member is with the room's level. One level at a time is on its way, however often it changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Download {
    Due,
    Sent,
    Loaded,
    /// An earlier level is still on its way.
    Superseded,
}

impl Download {
    pub fn confirmed(self) -> Self {
        match self {
            Self::Sent | Self::Loaded => Self::Loaded,
            Self::Due | Self::Superseded => Self::Due,
        }
    }

    pub fn superseded(self) -> Self {
        match self {
            Self::Sent | Self::Superseded => Self::Superseded,
            Self::Due | Self::Loaded => Self::Due,
        }
    }
}

pub struct Member {
    pub peer: Peer,
    pub protocol: Protocol,
    pub is_bot: bool,
    pub is_ready: bool,
    pub download: Download,
    pub has_lineup: bool,
    pub last_lobby: Option<Lobby>,
    pub last_outdated: Vec<String>,
    /// The one that it has asked for.
    pub design: Design,
    pub last_designs: Designs,
    /// The latest [`ServerRace::arrival_of`](super::ServerRace::arrival_of) since the last snapshot.
    pub arrival: Option<i64>,
    /// The number of the race whose results have been sent.
    pub unacknowledged: Option<u32>,
    entrant: NetEntrant,
    races_watched: u32,
}

pub struct Occupant {
    pub entrant: NetEntrant,
    /// `None` for one of the server's own bots.
    pub peer: Option<Peer>,
}

#[derive(Default)]
pub struct Roster {
    pub members: Vec<Member>,
}

impl Roster {
    pub fn add(&mut self, peer: Peer, hello: &Hello, protocol: Protocol) -> Result<(), CloseReason> {
        if self.members.len() >= MAX_MEMBERS {
            return Err(CloseReason::RoomFull);
        }
        let others: Vec<_> = self.members.iter().map(|member| &member.entrant).collect();
        let entrant = NetEntrant { name: free_name(&hello.name, &others), livery: free_livery(0, &others) };
        self.members.push(Member {
            peer,
            protocol,
            is_bot: hello.is_bot,
            is_ready: false,
            download: Download::Due,
            has_lineup: false,
            last_lobby: None,
            last_outdated: Vec::new(),
            design: Design::Classic,
            last_designs: Designs::default(),
            arrival: None,
            unacknowledged: None,
            entrant,
            races_watched: 0,
        });
        Ok(())
    }

    pub fn remove(&mut self, peer: Peer) {
        self.members.retain(|member| member.peer != peer);
    }

    pub fn get_mut(&mut self, peer: Peer) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.peer == peer)
    }

    /// The person who has been here longest.
    pub fn host(&self) -> Option<Peer> {
        self.members.iter().find(|member| !member.is_bot).map(|member| member.peer)
    }

    pub fn able_to_race(&self, net_level: &NetLevel) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.protocol.can_race(net_level))
    }

    /// The names of the others.
    pub fn outdated(&self, net_level: &NetLevel) -> Vec<String> {
        let outdated = self.members.iter().filter(|member| !member.protocol.can_race(net_level));
        outdated.map(|member| member.entrant.name.clone()).collect()
    }

    /// Gives the member this livery, or the next that nobody else has.
    pub fn set_livery(&mut self, peer: Peer, livery: usize) {
        let others = self.members.iter().filter(|member| member.peer != peer).map(|member| &member.entrant);
        let livery = free_livery(livery, &others.collect::<Vec<_>>());
        if let Some(member) = self.get_mut(peer) {
            member.entrant.livery = livery;
        }
    }

    pub fn designs(&self) -> Designs {
        Designs::share_out(self.members.iter().map(|member| (member.entrant.name.as_str(), member.design)))
    }

    pub fn listed(&self) -> Vec<LobbyMember> {
        let host = self.host();
        let listed = |member: &Member| LobbyMember {
            entrant: member.entrant.clone(),
            is_ready: member.is_ready,
            is_host: host == Some(member.peer),
        };
        self.members.iter().map(listed).collect()
    }

    /// Those who have watched longest race first, and up to `bots` computer players take what is left.
    pub fn fill_seats(&mut self, net_level: &NetLevel, bots: usize) -> Vec<Occupant> {
        let mut queue: Vec<&mut Member> = self.members.iter_mut().collect();
        queue.retain(|member| member.protocol.can_race(net_level));
        queue.sort_by_key(|member| Reverse(member.races_watched));
        let mut seats = Vec::new();
        for member in queue {
            let has_seat = seats.len() < MAX_RACERS;
            member.races_watched = if has_seat { 0 } else { member.races_watched + 1 };
            if has_seat {
                seat(&mut seats, &member.entrant, Some(member.peer));
            }
        }
        for number in 1..=bots.min(MAX_RACERS - seats.len()) {
            seat(&mut seats, &NetEntrant { name: format!("Bot {number}"), livery: 0 }, None);
        }
        seats
    }
}

fn seat(seats: &mut Vec<Occupant>, wanted: &NetEntrant, peer: Option<Peer>) {
    let others: Vec<_> = seats.iter().map(|seat| &seat.entrant).collect();
    let entrant =
        NetEntrant { name: free_name(&wanted.name, &others), livery: free_livery(wanted.livery, &others) };
    seats.push(Occupant { entrant, peer });
}

fn free_name(wanted: &str, others: &[&NetEntrant]) -> String {
    let stem: String = wanted.chars().take(MAX_PLAYER_CHARS - " 16".len()).collect();
    let numbered = (2..).map(|number| format!("{} {number}", stem.trim_end()));
    let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
    names.find(|name| others.iter().all(|other| other.name != *name)).expect("there are always more numbers")
}

/// With more members than liveries, some share one until they race each other.
fn free_livery(wanted: usize, others: &[&NetEntrant]) -> usize {
    let mut liveries = (wanted..wanted + LIVERIES).map(|livery| livery % LIVERIES);
    liveries.find(|&livery| others.iter().all(|other| other.livery != livery)).unwrap_or(wanted)
}
