//! The server's end of a WebSocket, with what QUIC has of itself: datagrams that are dropped rather than queued,
//! and a limit on silence. A browser answers pings even while its page is hidden or busy, and both rest on that.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::rc::Rc;
use std::time::{Duration, Instant};

use tokio::net::TcpStream;
use tokio::sync::{Mutex, SetOnce, mpsc};
use tokio::{task, time};
use tungstenite::error::ProtocolError;
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tungstenite::{Error, Message, WebSocket};

use super::disconnect::SERVER_IS_FULL;
use super::envelope::{self, Envelope};
use super::http::Upgraded;
use crate::net::limits::{self, TokenBucket};
use crate::net::protocol::CloseReason;

const PING_GAP: Duration = Duration::from_millis(250);
const READ_BYTES: usize = 4 << 10;
/// One message, and the answers to the pings of a peer that reads nothing.
const MOST_UNSENT_BYTES: usize = limits::MAX_MESSAGE_BYTES + (64 << 10);
const WAITING_DATAGRAMS: usize = 64;
/// All that a closing frame has room for.
const MAX_SENTENCE_BYTES: usize = 123;

pub struct WebSocketPeer {
    tcp: Rc<TcpStream>,
    socket: RefCell<WebSocket<Pipe>>,
    beginning: Instant,
    frame_allowance: RefCell<TokenBucket>,
    byte_allowance: RefCell<TokenBucket>,
    datagram_sender: mpsc::Sender<Vec<u8>>,
    datagrams: Mutex<mpsc::Receiver<Vec<u8>>>,
    datagrams_sent: Cell<u64>,
    /// Each ping carries the number sent before it, which comes back in the pong.
    datagrams_arrived: Cell<u64>,
    ending: SetOnce<String>,
}

/// Never blocks. It gives only what has been put into `unread`, so a flood cannot keep the parser busy.
struct Pipe {
    tcp: Rc<TcpStream>,
    unread: VecDeque<u8>,
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() { Err(ErrorKind::WouldBlock.into()) } else { self.unread.read(buffer) }
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tcp.try_write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl WebSocketPeer {
    pub fn new(upgraded: Upgraded) -> io::Result<Self> {
        let tcp = Rc::new(TcpStream::from_std(upgraded.tcp)?);
        let pipe = Pipe { tcp: Rc::clone(&tcp), unread: upgraded.unread.into() };
        let config =
            WebSocketConfig::default().read_buffer_size(READ_BYTES).max_write_buffer_size(MOST_UNSENT_BYTES);
        let (datagram_sender, datagrams) = mpsc::channel(WAITING_DATAGRAMS);
        Ok(Self {
            tcp,
            socket: RefCell::new(WebSocket::from_raw_socket(pipe, Role::Server, Some(config))),
            beginning: Instant::now(),
            frame_allowance: RefCell::new(TokenBucket::new(limits::SOCKET_FRAMES)),
            byte_allowance: RefCell::new(TokenBucket::new(limits::SOCKET_BYTES)),
            datagram_sender,
            datagrams: Mutex::new(datagrams),
            datagrams_sent: Cell::new(0),
            datagrams_arrived: Cell::new(0),
            ending: SetOnce::new(),
        })
    }

    /// Datagrams and pongs are taken in only while this is waited for.
    pub async fn read_message(&self, most_bytes: usize) -> Result<Vec<u8>, CloseReason> {
        self.socket.borrow_mut().set_config(|config| {
            config.max_message_size = Some(most_bytes + Envelope::BYTES);
            config.max_frame_size = config.max_message_size;
        });
        loop {
            match self.read_frame().await? {
                Message::Binary(bytes) => match Envelope::from_bytes(&bytes).ok_or(CloseReason::Malformed)? {
                    Envelope::Empty => {}
                    Envelope::Message(contents) => return Ok(contents.to_vec()),
                    Envelope::Datagram(contents) if contents.len() > limits::MAX_DATAGRAM_BYTES => {
                        return Err(CloseReason::Malformed);
                    }
                    Envelope::Datagram(contents) => {
                        self.datagram_sender.send(contents.to_vec()).await.map_err(|_| CloseReason::Closed)?
                    }
                },
                Message::Pong(count) => {
                    if let Ok(count) = count[..].try_into() {
                        self.datagrams_arrived.set(u64::from_le_bytes(count));
                    }
                }
                Message::Ping(_) => {}
                Message::Close(_) => return Err(self.end("the player left")),
                Message::Text(_) | Message::Frame(_) => return Err(CloseReason::Malformed),
            }
        }
    }

    pub async fn read_datagram(&self) -> Result<Vec<u8>, CloseReason> {
        self.datagrams.lock().await.recv().await.ok_or(CloseReason::Closed)
    }

    pub async fn write_message(&self, contents: &[u8]) -> Result<(), CloseReason> {
        self.queue(Message::binary(Envelope::Message(contents).to_bytes()));
        self.flush().await
    }

    /// One that would only wait behind others, here or anywhere on the way, is dropped.
    pub fn send_datagram(&self, contents: &[u8]) {
        let on_their_way = self.datagrams_sent.get().saturating_sub(self.datagrams_arrived.get());
        if on_their_way < limits::MAX_SNAPSHOTS_IN_FLIGHT && self.try_flush() == Ok(true) {
            self.datagrams_sent.update(|sent| sent + 1);
            self.queue(Message::binary(Envelope::Datagram(contents).to_bytes()));
            let _ = self.try_flush();
        }
    }

    /// Returns once the connection is over.
    pub async fn keep_alive(&self) {
        while time::timeout(PING_GAP, self.ending.wait()).await.is_err() {
            if self.try_flush() == Ok(true) {
                self.queue(Message::Ping(self.datagrams_sent.get().to_le_bytes().to_vec().into()));
                // A page is not told of pings.
                self.queue(Message::binary(Envelope::Empty.to_bytes()));
                let _ = self.try_flush();
            }
        }
    }

    pub fn ending(&self) -> Option<String> {
        self.ending.get().cloned()
    }

    pub fn close(&self, close_reason: CloseReason, sentence: &str) {
        self.close_with(envelope::close_code(close_reason).into(), sentence);
    }

    pub fn refuse(&self) {
        self.close_with(CloseCode::Again, SERVER_IS_FULL);
    }

    /// After closing. A socket that is dropped with bytes unread is reset, and the peer might never learn why.
    pub async fn wait_for_peer_to_close(&self) {
        let _ = self.flush().await;
        let _ = socket2::SockRef::from(&*self.tcp).shutdown(Shutdown::Write);
        while self.read_more().await.is_ok() {
            self.socket.borrow_mut().get_mut().unread.clear();
        }
    }

    fn close_with(&self, code: CloseCode, sentence: &str) {
        if self.ending.set("closed".to_owned()).is_ok() {
            let reason = sentence[..sentence.floor_char_boundary(MAX_SENTENCE_BYTES)].into();
            let _ = self.socket.borrow_mut().close(Some(CloseFrame { code, reason }));
        }
    }

    fn end(&self, cause: impl ToString) -> CloseReason {
        let _ = self.ending.set(cause.to_string());
        CloseReason::Closed
    }

    async fn read_frame(&self) -> Result<Message, CloseReason> {
        self.wait_for(&self.frame_allowance, 1).await;
        loop {
            let outcome = self.socket.borrow_mut().read();
            match outcome {
                Ok(message) => return Ok(message),
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => self.read_more().await?,
                Err(error @ (Error::Io(_) | Error::ConnectionClosed | Error::AlreadyClosed))
                | Err(error @ Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)) => {
                    return Err(self.end(error));
                }
                Err(_) => return Err(CloseReason::Malformed),
            }
        }
    }

    async fn read_more(&self) -> Result<(), CloseReason> {
        let readable = time::timeout(limits::IDLE_TIMEOUT, self.tcp.readable()).await;
        readable.map_err(|_| CloseReason::TooSlow)?.map_err(|error| self.end(error))?;
        let mut buffer = [0; READ_BYTES];
        let count = match self.tcp.try_read(&mut buffer) {
            Ok(0) => return Err(self.end("the connection was closed")),
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
            Err(error) => return Err(self.end(error)),
        };
        self.socket.borrow_mut().get_mut().unread.extend(&buffer[..count]);
        if count == READ_BYTES {
            // More is waiting, and the races must not wait for all of it.
            task::yield_now().await;
        }
        self.wait_for(&self.byte_allowance, count).await;
        Ok(())
    }

    async fn wait_for(&self, allowance: &RefCell<TokenBucket>, amount: usize) {
        let wait = allowance.borrow_mut().borrow(amount, self.beginning.elapsed());
        if !wait.is_zero() {
            time::sleep(wait).await;
        }
    }

    fn queue(&self, message: Message) {
        match self.socket.borrow_mut().write(message) {
            Ok(()) => {}
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => {}
            Err(error) => _ = self.end(error),
        }
    }

    /// Returns whether the system has taken all that was queued.
    fn try_flush(&self) -> Result<bool, CloseReason> {
        match self.socket.borrow_mut().flush() {
            Ok(()) => Ok(true),
            Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(self.end(error)),
        }
    }

    async fn flush(&self) -> Result<(), CloseReason> {
        while !self.try_flush()? {
            self.tcp.writable().await.map_err(|error| self.end(error))?;
        }
        Ok(())
    }
}
