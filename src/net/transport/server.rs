//! The rooms on a UDP port: one thread with a task for each connection and one for the clock.
//! Whatever a peer does wrong closes that peer's connection and no other.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;
use std::sync::{Arc, mpsc as blocking};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Context;
use cpu_time::ThreadTime;
use quinn::{Connection, Endpoint, EndpointConfig, Incoming, RecvStream, SendStream, TokioRuntime};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{self, LocalSet};
use tokio::time::{self, MissedTickBehavior};

use super::{frames, quic};
use crate::net::limits::{self, Capacity, ConnectionLimiter, TokenBucket};
use crate::net::net_level::PlanJob;
use crate::net::outbox::{Outgoing, Peer, ServerReport, Thought};
use crate::net::policy::Policy;
use crate::net::protocol::{
    CloseReason, Hello, Inputs, Notice, PlainHello, Protocol, Request, Version, decode,
};
use crate::net::rooms::Rooms;
use crate::physics::tuning::TICK;
use crate::platform::quit;
use crate::store::identity::Identity;

/// For the closing message to reach the players, who ask again if it is lost.
const CLOSING_TIME: Duration = Duration::from_secs(1);

/// Dropping it closes the game for all its players, as does a request that the program quit.
pub struct Server {
    pub address: SocketAddr,
    /// Ends when the server does.
    pub reports: blocking::Receiver<ServerReport>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<Duration>>,
}

impl Server {
    pub fn start(
        address: SocketAddr,
        identity: &Identity,
        policy: Policy,
        capacity: Capacity,
    ) -> anyhow::Result<Self> {
        let cannot_listen = move || format!("cannot listen on {address}");
        let socket = UdpSocket::bind(address).with_context(cannot_listen)?;
        let address = socket.local_addr()?;
        let config = quic::server_config(identity, &Protocol::NEWEST_FIRST)?;
        let runtime = quic::runtime()?;
        let endpoint = runtime.block_on(async {
            Endpoint::new(EndpointConfig::default(), Some(config), socket, Arc::new(TokioRuntime))
        });
        let endpoint = endpoint.with_context(cannot_listen)?;
        let (plans, jobs) = blocking::channel();
        thread::Builder::new().name("planner".into()).spawn(|| jobs.into_iter().for_each(PlanJob::run))?;
        let (thoughts, queued) = blocking::channel::<Thought>();
        thread::Builder::new()
            .name("thinker".into())
            .spawn(|| queued.into_iter().for_each(|think| think()))?;
        let (report, reports) = blocking::channel();
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name("server".into()).spawn(move || {
            let cpu = ThreadTime::try_now();
            let state = Rc::new(ServerState {
                rooms: RefCell::new(Rooms::new(policy, capacity.rooms)),
                limiter: RefCell::new(ConnectionLimiter::new(capacity)),
                clients: RefCell::default(),
                beginning: Instant::now(),
                plans,
                thoughts,
                report,
            });
            LocalSet::new().block_on(&runtime, run(endpoint, state, stopped));
            runtime.shutdown_background();
            cpu.and_then(|cpu| cpu.try_elapsed()).unwrap_or_default()
        })?;
        Ok(Self { address, reports, stop: Some(stop), thread: Some(thread) })
    }

    /// Returns the CPU time that its rooms and their traffic took.
    pub fn close(mut self) -> anyhow::Result<Duration> {
        self.wait().context("the server has crashed")
    }

    fn wait(&mut self) -> Option<Duration> {
        self.stop = None;
        self.thread.take()?.join().ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.wait();
    }
}

struct ServerState {
    rooms: RefCell<Rooms>,
    limiter: RefCell<ConnectionLimiter>,
    clients: RefCell<BTreeMap<Peer, PeerConnection>>,
    beginning: Instant,
    plans: blocking::Sender<PlanJob>,
    thoughts: blocking::Sender<Thought>,
    report: blocking::Sender<ServerReport>,
}

struct PeerConnection {
    connection: Connection,
    notices: mpsc::Sender<Notice>,
}

async fn run(endpoint: Endpoint, state: Rc<ServerState>, mut stopped: oneshot::Receiver<()>) {
    let mut clock = time::interval(Duration::from_secs_f64(TICK));
    clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
    let mut next_peer = Peer(0);
    while !state.rooms.borrow().is_finished(state.beginning.elapsed()) {
        let is_idle = state.rooms.borrow().is_empty() && endpoint.open_connections() == 0;
        tokio::select! {
            _ = &mut stopped => break,
            () = quit::requested() => break,
            _ = clock.tick(), if !is_idle => state.advance(),
            Some(incoming) = endpoint.accept() => {
                next_peer.0 += 1;
                accept(&state, incoming, next_peer);
            }
        }
    }
    endpoint.close((CloseReason::Closed as u32).into(), b"the host closed the game");
    let _ = time::timeout(CLOSING_TIME, endpoint.wait_idle()).await;
}

fn accept(state: &Rc<ServerState>, incoming: Incoming, peer: Peer) {
    // Until the caller has answered from its address, that may be forged, and must not be counted.
    if !incoming.remote_address_validated() {
        let _ = incoming.retry();
        return;
    }
    let from = incoming.remote_address();
    if !state.limiter.borrow_mut().enter(from.ip(), state.beginning.elapsed()) {
        log::info!("{from} is turned away: too many connections");
        incoming.refuse();
        return;
    }
    let state = Rc::clone(state);
    let connecting = incoming.accept();
    task::spawn_local(async move {
        if let Ok(connecting) = connecting
            && let Ok(Ok(connection)) = time::timeout(limits::GREETING_TIME, connecting).await
        {
            let Err(close_reason) = state.serve_peer(&connection, peer).await;
            match connection.close_reason() {
                Some(reason) => {
                    log::info!("{from} has gone: {}", crate::base::problem::printable(&reason.to_string()))
                }
                None => log::info!("{from} is sent away: {close_reason}"),
            }
            frames::close(&connection, close_reason, close_reason);
        }
        state.rooms.borrow_mut().leave(peer);
        state.clients.borrow_mut().remove(&peer);
        state.limiter.borrow_mut().leave(from.ip());
    });
}

/// Serving a peer ends only with a reason to close its connection.
type Served = Result<std::convert::Infallible, CloseReason>;

impl ServerState {
    fn advance(&self) {
        let clients = self.clients.borrow();
        for output in self.rooms.borrow_mut().advance(self.beginning.elapsed()) {
            match output {
                Outgoing::Notice(peer, notice) => {
                    if let Some(client) = clients.get(&peer)
                        && client.notices.try_send(notice).is_err()
                    {
                        frames::close(&client.connection, CloseReason::TooSlow, CloseReason::TooSlow);
                    }
                }
                Outgoing::Snapshot(peer, snapshot) => {
                    if let Some(client) = clients.get(&peer) {
                        frames::send_datagram(&client.connection, &snapshot);
                    }
                }
                // The races go on whether or not anybody reads of them.
                Outgoing::Report(report) => drop(self.report.send(report)),
                Outgoing::Plan(job) => drop(self.plans.send(job)),
                Outgoing::Think(thought) => drop(self.thoughts.send(thought)),
            }
        }
        for (peer, close_reason) in self.rooms.borrow_mut().take_dismissals() {
            if let Some(client) = clients.get(&peer) {
                log::info!("{} is sent away: {close_reason}", client.connection.remote_address());
                frames::close(&client.connection, close_reason, close_reason);
            }
        }
    }

    async fn serve_peer(&self, connection: &Connection, peer: Peer) -> Served {
        let greeted = time::timeout(limits::GREETING_TIME, greet(connection)).await;
        let Greeting { mut sending, mut receiving, protocol, hello } =
            greeted.map_err(|_| CloseReason::TooSlow)??;
        self.rooms.borrow_mut().admit(peer, &hello, protocol)?;
        let from = connection.remote_address();
        log::info!(
            "{from} has joined room {} as {}, in protocol {}",
            hello.room,
            hello.name,
            protocol.number()
        );
        let (notices, mut backlog) = mpsc::channel(limits::MAX_BACKLOG);
        self.clients.borrow_mut().insert(peer, PeerConnection { connection: connection.clone(), notices });
        let send_notices = async {
            loop {
                frames::write(&mut sending, &backlog.recv().await.ok_or(CloseReason::Closed)?).await?;
            }
        };
        tokio::select! {
            served = send_notices => served,
            served = self.read_requests(&mut receiving, peer) => served,
            served = self.read_inputs(connection, peer) => served,
        }
    }

    /// One who sends too much is read more slowly.
    async fn read_requests(&self, stream: &mut RecvStream, peer: Peer) -> Served {
        let mut messages = TokenBucket::new(limits::MESSAGES);
        let mut volume = TokenBucket::new(limits::MESSAGE_BYTES);
        loop {
            let bytes = frames::read_bytes::<Request>(stream).await?;
            let now = self.beginning.elapsed();
            time::sleep(messages.borrow(1, now).max(volume.borrow(bytes.len(), now))).await;
            let request = frames::unpack(bytes).await?;
            self.rooms.borrow_mut().request(peer, request);
        }
    }

    async fn read_inputs(&self, connection: &Connection, peer: Peer) -> Served {
        let mut datagrams = TokenBucket::new(limits::DATAGRAMS);
        loop {
            let bytes = connection.read_datagram().await.map_err(|_| CloseReason::Closed)?;
            let now = self.beginning.elapsed();
            if datagrams.take(now) {
                let inputs: Inputs = decode(&bytes).ok_or(CloseReason::Malformed)?;
                self.rooms.borrow_mut().inputs(peer, &inputs, now);
            }
        }
    }
}

struct Greeting {
    sending: SendStream,
    receiving: RecvStream,
    protocol: Protocol,
    hello: Hello,
}

async fn greet(connection: &Connection) -> Result<Greeting, CloseReason> {
    let (sending, mut receiving) = connection.accept_bi().await.map_err(|_| CloseReason::Closed)?;
    let theirs: Version = frames::read(&mut receiving).await?;
    let Some(protocol) = theirs.common_protocol() else {
        let ours = Version::ours(Protocol::NEWEST);
        let reason = format!("the server has version {ours} and you have {theirs}: both need the same");
        frames::close(connection, CloseReason::OtherVersion, reason);
        return Err(CloseReason::OtherVersion);
    };
    let hello = match protocol {
        Protocol::PlainLevels => frames::read::<PlainHello>(&mut receiving).await?.into(),
        Protocol::AllGames => frames::read(&mut receiving).await?,
    };
    Ok(Greeting { sending, receiving, protocol, hello })
}
