//! In a browser, a player's connection is a WebSocket to the server that sent the page.
//! It takes the place of `link.rs`. What arrives is taken in at once, also while no frames are drawn.

use std::cell::{OnceCell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use super::Disconnect;
use super::envelope::{self, Envelope};
use crate::net::Address;
use crate::net::protocol::{CloseReason, Hello, Inputs, Notice, Protocol, Request, Version, decode, encode};
use crate::net::snapshot::Snapshot;
use crate::platform::web::socket::Socket;

/// The server sent the game itself, so there is nothing more to trust it with.
#[derive(Clone, Debug)]
pub struct Trust;

/// Dropping it leaves the game.
pub struct Link {
    socket: Socket,
    received: Rc<Received>,
}

struct Received {
    notices: RefCell<VecDeque<Notice>>,
    /// Only the newest is of use.
    snapshot: RefCell<Option<Snapshot>>,
    ending: OnceCell<Disconnect>,
    wake: Box<dyn Fn()>,
}

impl Link {
    /// `wake` is called when there is a notice or an ending.
    pub fn open(_: Address, hello: Hello, _: Trust, wake: impl Fn() + 'static) -> Self {
        let received = Rc::new(Received {
            notices: RefCell::default(),
            snapshot: RefCell::default(),
            ending: OnceCell::new(),
            wake: Box::new(wake),
        });
        let for_messages = Rc::clone(&received);
        let for_ending = Rc::clone(&received);
        let socket = Socket::open(
            move |bytes| for_messages.add(bytes),
            move |code, sentence| for_ending.end(ending_of(code, sentence)),
        );
        socket.send(Envelope::Message(&encode(&Version::ours(Protocol::NEWEST))).to_bytes());
        socket.send(Envelope::Message(&encode(&hello.tidied())).to_bytes());
        Self { socket, received }
    }

    pub fn request(&self, request: Request) {
        self.socket.send(Envelope::Message(&encode(&request)).to_bytes());
    }

    pub fn send_datagram(&self, inputs: &Inputs) {
        if !self.socket.is_stalled() {
            self.socket.send(Envelope::Datagram(&encode(inputs)).to_bytes());
        }
    }

    pub fn notice(&mut self) -> Option<Notice> {
        self.received.notices.borrow_mut().pop_front()
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        self.received.snapshot.take()
    }

    /// It comes after the last notice has been taken.
    pub fn ending(&self) -> Option<&Disconnect> {
        self.received.ending.get().filter(|_| self.received.notices.borrow().is_empty())
    }

    pub fn protocol(&self) -> Option<Protocol> {
        Some(Protocol::NEWEST)
    }
}

impl Received {
    fn add(&self, bytes: &[u8]) {
        if self.ending.get().is_none() && self.add_if_valid(bytes).is_none() {
            self.end(Disconnect::servers_fault(CloseReason::Malformed));
        }
    }

    fn add_if_valid(&self, bytes: &[u8]) -> Option<()> {
        match Envelope::from_bytes(bytes)? {
            Envelope::Empty => {}
            Envelope::Message(contents) => {
                self.notices.borrow_mut().push_back(decode(contents)?);
                (self.wake)();
            }
            Envelope::Datagram(contents) => {
                let snapshot: Snapshot = decode(contents)?;
                self.snapshot.replace(Some(snapshot.or_newer(self.snapshot.take())));
            }
        }
        Some(())
    }

    fn end(&self, ending: Disconnect) {
        let _ = self.ending.set(ending);
        (self.wake)();
    }
}

fn ending_of(code: u16, sentence: &str) -> Disconnect {
    if sentence.is_empty() {
        return Disconnect::Silence;
    }
    Disconnect::closed_with(|close_reason| envelope::close_code(close_reason) == code, sentence)
}
