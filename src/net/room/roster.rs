//! The members of a room, in the order in which they joined, and who of them gets a seat.
//! No two have the same name, and no two marbles of a race look alike.

use std::cmp::Reverse;

use super::RoomGame;
use super::telling::Told;
use crate::base::names::MAX_PLAYER_CHARS;
use crate::net::Moment;
use crate::net::limits::MAX_MEMBERS;
use crate::net::outbox::Peer;
use crate::net::protocol::{CloseReason, Designs, Hello, LIVERIES, LobbyMember, NetEntrant, Protocol};
use crate::net::signal::Signal;
use crate::store::designs::Design;

pub struct Member {
    pub peer: Peer,
    pub protocol: Protocol,
    pub is_bot: bool,
    pub is_ready: bool,
    /// The one that it has asked for, which another member may have had.
    pub asked_name: String,
    /// The one that it has asked for.
    pub design: Design,
    pub(super) told: Told,
    /// The number of the game whose results have been sent.
    pub(super) unacknowledged: Option<u32>,
    /// Not yet passed on.
    pub(super) signal: Option<Signal>,
    pub(super) next_signal: Moment,
    entrant: NetEntrant,
    games_watched: u32,
}

impl Member {
    pub fn name(&self) -> &str {
        &self.entrant.name
    }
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
    pub fn add(
        &mut self,
        peer: Peer,
        hello: &Hello,
        protocol: Protocol,
        is_ready: bool,
    ) -> Result<(), CloseReason> {
        if self.members.len() >= MAX_MEMBERS {
            return Err(CloseReason::RoomFull);
        }
        let others: Vec<_> = self.members.iter().map(|member| &member.entrant).collect();
        let entrant = NetEntrant { name: free_name(&hello.name, &others), livery: free_livery(0, &others) };
        self.members.push(Member {
            peer,
            protocol,
            is_bot: hello.is_bot,
            is_ready,
            asked_name: hello.name.clone(),
            design: Design::Classic,
            told: Told::default(),
            unacknowledged: None,
            signal: None,
            next_signal: Moment::ZERO,
            entrant,
            games_watched: 0,
        });
        Ok(())
    }

    pub fn remove(&mut self, peer: Peer) {
        self.members.retain(|member| member.peer != peer);
    }

    pub fn get_mut(&mut self, peer: Peer) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.peer == peer)
    }

    /// Unless another member has that name.
    pub fn rename(&mut self, peer: Peer, name: &str) {
        if self.members.iter().all(|member| member.name() != name)
            && let Some(member) = self.get_mut(peer)
        {
            member.entrant.name = name.to_owned();
        }
    }

    /// The one who has been here longest.
    pub fn first_person(&self) -> Option<Peer> {
        self.members.iter().find(|member| !member.is_bot).map(|member| member.peer)
    }

    pub fn able_to_play(&self, game: &dyn RoomGame) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| game.refusal(member.protocol).is_none())
    }

    /// The names of the others.
    pub fn outdated(&self, game: &dyn RoomGame) -> Vec<String> {
        let outdated = self.members.iter().filter(|member| game.refusal(member.protocol).is_some());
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

    pub fn listed(&self, host: Option<Peer>) -> Vec<LobbyMember> {
        let listed = |member: &Member| LobbyMember {
            entrant: member.entrant.clone(),
            is_ready: member.is_ready,
            is_host: host == Some(member.peer),
        };
        self.members.iter().map(listed).collect()
    }

    /// Those who have watched longest play first, and up to `bots` computer players take what is left.
    pub fn fill_seats(
        &mut self,
        may_play: impl Fn(&Member) -> bool,
        most: usize,
        bots: usize,
    ) -> Vec<Occupant> {
        let mut queue: Vec<&mut Member> = self.members.iter_mut().collect();
        queue.retain(|member| may_play(member));
        queue.sort_by_key(|member| Reverse(member.games_watched));
        let mut seats = Vec::new();
        for member in queue {
            let has_seat = seats.len() < most;
            member.games_watched = if has_seat { 0 } else { member.games_watched + 1 };
            if has_seat {
                seat(&mut seats, &member.entrant, Some(member.peer));
            }
        }
        for number in 1..=bots.min(most - seats.len()) {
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
