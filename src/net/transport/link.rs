//! A player's connection to a server, kept by a thread of its own.
//! Nothing here blocks the caller, and nothing is sent to a server whose certificate is not trusted.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, anyhow};
use quinn::{Connection, ConnectionError, Endpoint, TransportErrorCode};
use tokio::sync::{mpsc, oneshot};

use super::disconnect::SERVER_IS_FULL;
use super::runtime_thread::RuntimeThread;
use super::{Disconnect, frames, quic};
use crate::net::Address;
use crate::net::limits::MAX_BACKLOG;
use crate::net::protocol::{
    CloseReason, Hello, Inputs, Notice, PlainHello, Protocol, Request, Version, WireMessage, decode, encode,
};
use crate::net::snapshot::Snapshot;
use crate::platform::quit;
use crate::store::identity::Fingerprint;
use crate::store::pins::{Pin, Pins};

/// Each lasts until the server has been silent for too long.
const ATTEMPTS: usize = 2;
const LEAVING_TIME: Duration = Duration::from_millis(250);

/// Which certificate the server must have.
#[derive(Clone, Debug)]
pub enum Trust {
    /// The one that this address had the first time.
    Pinned(Pins),
    /// This one, which then replaces the pin.
    Accepted(Pins, Fingerprint),
    /// That of a server in this same process.
    Own(Fingerprint),
}

impl From<ConnectionError> for Disconnect {
    fn from(error: ConnectionError) -> Self {
        match error {
            ConnectionError::TimedOut | ConnectionError::Reset => Self::Silence,
            ConnectionError::ApplicationClosed(close) => Self::closed_with(
                |close_reason| close_reason as u64 == close.error_code.into_inner(),
                &String::from_utf8_lossy(&close.reason),
            ),
            ConnectionError::ConnectionClosed(close)
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Self::Failed(SERVER_IS_FULL.to_owned())
            }
            other => anyhow!("the connection failed: {other}").into(),
        }
    }
}

/// Dropping it leaves the game, as does a request that the program quit.
pub struct Link {
    /// Dropped first, while its channels are still open. `None` if it could not be started.
    _thread: Option<RuntimeThread>,
    requests: mpsc::UnboundedSender<Request>,
    notices: mpsc::Receiver<Notice>,
    shared: Arc<LinkState>,
}

#[derive(Default)]
struct LinkState {
    connection: OnceLock<Connection>,
    /// Only the newest is of use.
    snapshot: Mutex<Option<Snapshot>>,
    ending: OnceLock<Disconnect>,
}

struct Worker {
    address: Address,
    hello: Hello,
    trust: Trust,
    requests: mpsc::UnboundedReceiver<Request>,
    notices: mpsc::Sender<Notice>,
    shared: Arc<LinkState>,
    wake: Box<dyn Fn() + Send>,
    endpoint: Option<Endpoint>,
}

impl Link {
    /// `wake` is called, on another thread, when there is a notice or an ending.
    pub fn open(address: Address, hello: Hello, trust: Trust, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, queued) = mpsc::unbounded_channel();
        let (received, notices) = mpsc::channel(MAX_BACKLOG);
        let shared = Arc::<LinkState>::default();
        let worker = Worker {
            address,
            hello: hello.tidied(),
            trust,
            requests: queued,
            notices: received,
            shared: Arc::clone(&shared),
            wake: Box::new(wake),
            endpoint: None,
        };
        let thread = quic::runtime().and_then(|runtime| {
            RuntimeThread::start("link", runtime, |runtime, stopped| runtime.block_on(worker.run(stopped)))
        });
        if let Err(error) = &thread {
            let _ = shared.ending.set(anyhow!("cannot connect: {error}").into());
        }
        Self { _thread: thread.ok(), requests, notices, shared }
    }

    pub fn request(&self, request: Request) {
        // If the connection is over, `ending` says so.
        let _ = self.requests.send(request);
    }

    pub fn send_datagram(&self, inputs: &Inputs) {
        if let Some(connection) = self.shared.connection.get() {
            frames::send_datagram(connection, encode(inputs));
        }
    }

    pub fn notice(&mut self) -> Option<Notice> {
        self.notices.try_recv().ok()
    }

    pub fn snapshot(&self) -> Option<Snapshot> {
        self.shared.snapshot.lock().ok()?.take()
    }

    /// It comes after the last notice has been taken.
    pub fn ending(&self) -> Option<&Disconnect> {
        self.shared.ending.get().filter(|_| self.notices.is_empty())
    }

    pub fn protocol(&self) -> Option<Protocol> {
        self.shared.connection.get().map(quic::protocol_of)
    }

    pub fn traffic(&self) -> Option<quinn::ConnectionStats> {
        self.shared.connection.get().map(Connection::stats)
    }
}

impl Worker {
    async fn run(mut self, stopped: oneshot::Receiver<()>) {
        let ending = tokio::select! {
            _ = stopped => Disconnect::Closed,
            () = quit::requested() => Disconnect::Closed,
            Err(ending) = self.play() => ending,
        };
        let _ = self.shared.ending.set(ending);
        (self.wake)();
        if let Some(endpoint) = &self.endpoint {
            endpoint.close((CloseReason::Closed as u32).into(), b"the player left");
            let _ = tokio::time::timeout(LEAVING_TIME, endpoint.wait_idle()).await;
        }
    }

    async fn play(&mut self) -> Result<std::convert::Infallible, Disconnect> {
        let connection = self.connect().await?;
        self.check_certificate(quic::fingerprint(&connection).context("the server has no certificate")?)?;
        let _ = self.shared.connection.set(connection.clone());
        let (mut sending, mut receiving) = connection.open_bi().await?;
        let protocol = quic::protocol_of(&connection);
        let is_plain = protocol == Protocol::PlainLevels;
        let plain_hello = is_plain.then(|| PlainHello::new(self.hello.clone())).transpose()?;
        let send_requests = async {
            frames::write(&mut sending, &Version::ours(protocol)).await?;
            match &plain_hello {
                Some(plain_hello) => frames::write(&mut sending, plain_hello).await?,
                None => frames::write(&mut sending, &self.hello).await?,
            }
            loop {
                frames::write(&mut sending, &self.requests.recv().await.ok_or(CloseReason::Closed)?).await?;
            }
        };
        let read_notices = async {
            loop {
                let notice =
                    frames::unpack(frames::read_bytes(&mut receiving, Notice::MAX_BYTES).await?).await?;
                self.notices.send(notice).await.map_err(|_| CloseReason::Closed)?;
                (self.wake)();
            }
        };
        let read_snapshots = async {
            loop {
                let bytes = connection.read_datagram().await.map_err(|_| CloseReason::Closed)?;
                let snapshot: Snapshot = decode(&bytes).ok_or(CloseReason::Malformed)?;
                let mut newest = self.shared.snapshot.lock().map_err(|_| CloseReason::Closed)?;
                *newest = Some(snapshot.or_newer(newest.take()));
            }
        };
        let Err::<std::convert::Infallible, CloseReason>(close_reason) = tokio::select! {
            ended = send_requests => ended,
            ended = read_notices => ended,
            ended = read_snapshots => ended,
        };
        let lost = connection.close_reason();
        frames::close(&connection, close_reason, close_reason);
        Err(lost.map_or_else(|| Disconnect::servers_fault(close_reason), Disconnect::from))
    }

    async fn connect(&mut self) -> Result<Connection, Disconnect> {
        let Address { host, port } = &self.address;
        let found = tokio::net::lookup_host((host.as_str(), *port)).await;
        let mut found: Vec<SocketAddr> = found.with_context(|| format!("cannot find {host}"))?.collect();
        // A server listens on IPv4 unless it is told otherwise.
        found.sort_by_key(SocketAddr::is_ipv6);
        for &server in found.iter().cycle().take(ATTEMPTS) {
            let endpoint = match Endpoint::client(SocketAddr::new(own_address_for(server.ip()), 0)) {
                Ok(endpoint) => self.endpoint.insert(endpoint),
                Err(_) if self.endpoint.is_some() => continue,
                Err(error) => return Err(anyhow!("cannot open a socket: {error}").into()),
            };
            let connecting = endpoint.connect_with(quic::client_config()?, server, quic::SERVER_NAME);
            match connecting.with_context(|| format!("cannot connect to {server}"))?.await {
                Err(ConnectionError::TimedOut) => {}
                outcome => return Ok(outcome?),
            }
        }
        Err(anyhow!("no game answers at {}: check the address, and that UDP gets through", self.address)
            .into())
    }

    fn check_certificate(&self, offered: Fingerprint) -> Result<(), Disconnect> {
        let address = self.address.to_string();
        let (expected, to_pin) = match &self.trust {
            Trust::Own(own) => (Some(*own), None),
            Trust::Accepted(pins, accepted) => (Some(*accepted), Some(pins)),
            Trust::Pinned(pins) => match pins.get(&address) {
                Pin::Absent => (Some(offered), Some(pins)),
                Pin::Known(pinned) => (Some(pinned), None),
                Pin::Unreadable => (None, None),
            },
        };
        if expected != Some(offered) {
            return Err(Disconnect::OtherCertificate { expected, offered });
        }
        if let Some(Err(error)) = to_pin.map(|pins| pins.set(&address, offered)) {
            log::warn!("the server's certificate will not be remembered: {error:#}");
        }
        Ok(())
    }
}

/// A game on this computer opens no port to the network.
fn own_address_for(server: IpAddr) -> IpAddr {
    match (server.is_ipv4(), server.is_loopback()) {
        (true, true) => Ipv4Addr::LOCALHOST.into(),
        (true, false) => Ipv4Addr::UNSPECIFIED.into(),
        (false, true) => Ipv6Addr::LOCALHOST.into(),
        (false, false) => Ipv6Addr::UNSPECIFIED.into(),
    }
}
