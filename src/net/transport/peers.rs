//! Carries messages between the rooms and their peers, of either transport.
//! Whatever a peer does wrong closes that peer's connection and no other.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::convert::Infallible;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::sync::{SetOnce, mpsc};
use tokio::time;

use super::frames;
use super::other_threads::OtherThreads;
use super::peer_link::PeerLink;
use crate::base::problem::printable;
use crate::net::Moment;
use crate::net::limits::{self, TokenBucket};
use crate::net::outbox::{Outgoing, Peer};
use crate::net::protocol::{
    CloseReason, Hello, Inputs, Notice, PlainHello, Protocol, Purpose, Request, Version, decode, encode,
};
use crate::net::rooms::Rooms;

/// For the closing message to reach a player, who asks again if it is lost.
pub const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Serving a peer ends only with a reason to close its connection.
type Served = Result<Infallible, CloseReason>;

pub struct Peers {
    pub rooms: RefCell<Rooms>,
    admitted: RefCell<BTreeMap<Peer, AdmittedPeer>>,
    beginning: Instant,
    other_threads: OtherThreads,
    closing: SetOnce<()>,
}

struct AdmittedPeer {
    link: Rc<PeerLink>,
    /// Its address, for the log.
    from: String,
    notices: mpsc::Sender<Notice>,
}

impl Peers {
    pub fn new(rooms: Rooms, other_threads: OtherThreads) -> Self {
        Self {
            rooms: RefCell::new(rooms),
            admitted: RefCell::default(),
            beginning: Instant::now(),
            other_threads,
            closing: SetOnce::new(),
        }
    }

    pub fn now(&self) -> Moment {
        self.beginning.elapsed()
    }

    /// Runs the rooms up to now, and sends what they have to say.
    pub fn advance(&self) {
        let admitted = self.admitted.borrow();
        for output in self.rooms.borrow_mut().advance(self.now()) {
            match output {
                Outgoing::Notice(peer, notice) => {
                    if let Some(AdmittedPeer { link, notices, .. }) = admitted.get(&peer)
                        && notices.try_send(notice).is_err()
                    {
                        link.close(CloseReason::TooSlow, CloseReason::TooSlow);
                    }
                }
                Outgoing::Snapshot(peer, snapshot) => {
                    if let Some(AdmittedPeer { link, .. }) = admitted.get(&peer) {
                        link.send_datagram(encode(&snapshot));
                    }
                }
                Outgoing::Report(report) => self.other_threads.report(report),
                Outgoing::Plan(job) => self.other_threads.plan(job),
                Outgoing::Think(thought) => self.other_threads.think(thought),
            }
        }
        for (peer, close_reason) in self.rooms.borrow_mut().take_dismissals() {
            if let Some(AdmittedPeer { link, from, .. }) = admitted.get(&peer) {
                log::info!("{from} is sent away: {close_reason}");
                link.close(close_reason, close_reason);
            }
        }
    }

    /// Ends every [`Self::serve`].
    pub fn close(&self) {
        let _ = self.closing.set(());
    }

    /// From the peer's greeting until its connection is closed.
    pub async fn serve(&self, link: PeerLink, peer: Peer, from: &str) {
        let link = Rc::new(link);
        let close_reason = tokio::select! {
            Err(close_reason) = self.serve_in_room(&link, peer, from) => close_reason,
            () = link.keep_alive() => CloseReason::Closed,
            _ = self.closing.wait() => CloseReason::Closed,
        };
        match link.ending() {
            Some(ending) => log::info!("{from} has gone: {}", printable(&ending)),
            None => log::info!("{from} is sent away: {close_reason}"),
        }
        link.close(close_reason, close_reason);
        self.rooms.borrow_mut().leave(peer);
        self.admitted.borrow_mut().remove(&peer);
        let _ = time::timeout(CLOSING_TIME, link.wait_for_peer_to_close()).await;
    }

    async fn serve_in_room(&self, link: &Rc<PeerLink>, peer: Peer, from: &str) -> Served {
        let greeted = time::timeout(limits::GREETING_TIME, greet(link)).await;
        let (protocol, hello) = greeted.map_err(|_| CloseReason::TooSlow)??;
        self.rooms.borrow_mut().admit(peer, &hello, protocol)?;
        log_arrival(from, &hello, protocol);
        let (notices, mut backlog) = mpsc::channel(limits::MAX_BACKLOG);
        let admitted = AdmittedPeer { link: Rc::clone(link), from: from.to_owned(), notices };
        self.admitted.borrow_mut().insert(peer, admitted);
        let send_notices = async {
            loop {
                link.write_message(&encode(&backlog.recv().await.ok_or(CloseReason::Closed)?)).await?;
            }
        };
        tokio::select! {
            served = send_notices => served,
            served = self.read_requests(link, peer) => served,
            served = self.read_inputs(link, peer) => served,
        }
    }

    /// One who sends too much is read more slowly.
    async fn read_requests(&self, link: &PeerLink, peer: Peer) -> Served {
        let mut messages = TokenBucket::new(limits::MESSAGES);
        let mut volume = TokenBucket::new(limits::MESSAGE_BYTES);
        loop {
            let bytes = link.read_message(limits::MAX_MESSAGE_BYTES).await?;
            let now = self.now();
            time::sleep(messages.borrow(1, now).max(volume.borrow(bytes.len(), now))).await;
            let request: Request = frames::unpack(bytes).await?;
            self.rooms.borrow_mut().request(peer, request);
        }
    }

    async fn read_inputs(&self, link: &PeerLink, peer: Peer) -> Served {
        let mut datagrams = TokenBucket::new(limits::DATAGRAMS);
        loop {
            let bytes = link.read_datagram().await?;
            let now = self.now();
            if datagrams.take(now) {
                let inputs: Inputs = decode(&bytes).ok_or(CloseReason::Malformed)?;
                self.rooms.borrow_mut().inputs(peer, &inputs, now);
            }
        }
    }
}

fn log_arrival(from: &str, Hello { name, room, purpose, .. }: &Hello, protocol: Protocol) {
    let number = protocol.number();
    match purpose {
        Purpose::Join => log::info!("{from} has joined room {room} as {name}, in protocol {number}"),
        Purpose::QuickMatch(game) => {
            log::info!("{from} has joined a quick match as {name}: {}", game.title())
        }
        Purpose::List => log::info!("{from} reads the list of rooms"),
    }
}

async fn greet(link: &PeerLink) -> Result<(Protocol, Hello), CloseReason> {
    let theirs: Version = link.read().await?;
    let Some(protocol) = theirs.common_protocol() else {
        let ours = Version::ours(Protocol::NEWEST);
        let sentence = format!("the server has version {ours} and you have {theirs}: both need the same");
        link.close(CloseReason::OtherVersion, sentence);
        return Err(CloseReason::OtherVersion);
    };
    let hello = match protocol {
        Protocol::PlainLevels => link.read::<PlainHello>().await?.into(),
        Protocol::AllGames => link.read().await?,
    };
    Ok((protocol, hello))
}
