//! The rooms on a port: one thread with a task for each connection and one for the clock.
//! QUIC comes by UDP. With a site, WebSockets come from the HTTP server on the TCP port of the same number.

use std::net::{SocketAddr, TcpListener, UdpSocket};
use std::rc::Rc;
use std::sync::{Arc, mpsc as blocking};
use std::time::Duration;

use anyhow::Context;
use cpu_time::ThreadTime;
use quinn::{Endpoint, EndpointConfig, Incoming, TokioRuntime};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{self, MissedTickBehavior};

use super::http::{self, Upgraded, WebOptions};
use super::other_threads::OtherThreads;
use super::peer_link::PeerLink;
use super::peers::{CLOSING_TIME, Peers};
use super::quic;
use super::runtime_thread::RuntimeThread;
use super::websocket::WebSocketPeer;
use crate::net::limits::{self, Capacity, ConnectionLimiter, SharedLimiter};
use crate::net::outbox::{Peer, ServerReport};
use crate::net::policy::Policy;
use crate::net::protocol::{CloseReason, Protocol};
use crate::net::rooms::Rooms;
use crate::physics::tuning::TICK;
use crate::platform::quit;
use crate::store::identity::Identity;

/// To find a number that is free on both UDP and TCP.
const PORT_ATTEMPTS: usize = 20;

/// Dropping it closes the game for all its players, as does a request that the program quit.
pub struct Server {
    pub address: SocketAddr,
    /// Ends when the server does.
    pub reports: blocking::Receiver<ServerReport>,
    /// Returns its CPU time.
    thread: RuntimeThread<Duration>,
    _http: Option<RuntimeThread>,
}

impl Server {
    pub fn start(
        address: SocketAddr,
        identity: &Identity,
        policy: Policy,
        capacity: Capacity,
    ) -> anyhow::Result<Self> {
        Self::start_with_web(address, identity, policy, capacity, None)
    }

    /// With `web`, browsers get the site and can join too.
    pub fn start_with_web(
        address: SocketAddr,
        identity: &Identity,
        policy: Policy,
        capacity: Capacity,
        web: Option<WebOptions>,
    ) -> anyhow::Result<Self> {
        let (udp, tcp) = bind(address, web.is_some())?;
        let address = udp.local_addr()?;
        let config = quic::server_config(identity, &Protocol::NEWEST_FIRST)?;
        let runtime = quic::runtime()?;
        let endpoint = runtime.block_on(async {
            Endpoint::new(EndpointConfig::default(), Some(config), udp, Arc::new(TokioRuntime))
        });
        let endpoint = endpoint.with_context(|| cannot_listen(address))?;
        let (socket_sender, sockets) = mpsc::channel(capacity.connections);
        let http = tcp.zip(web).map(|(tcp, web)| http::start(tcp, web, capacity, socket_sender));
        let http = http.transpose()?;
        let (report, reports) = blocking::channel();
        let other_threads = OtherThreads::start(report)?;
        let thread = RuntimeThread::start("server", runtime, move |runtime, stopped| {
            let cpu = ThreadTime::try_now();
            let connections = Connections {
                peers: Rc::new(Peers::new(Rooms::new(policy, capacity.rooms), other_threads)),
                limiter: SharedLimiter::new(ConnectionLimiter::new(capacity)),
                most_tasks: 2 * capacity.connections,
                tasks: JoinSet::new(),
                last_peer: Peer(0),
            };
            LocalSet::new().block_on(runtime, connections.run(endpoint, sockets, stopped));
            cpu.and_then(|cpu| cpu.try_elapsed()).unwrap_or_default()
        })?;
        Ok(Self { address, reports, thread, _http: http })
    }

    /// Returns the CPU time that its rooms and their traffic took.
    pub fn close(mut self) -> anyhow::Result<Duration> {
        self.thread.stop().context("the server has crashed")
    }
}

fn cannot_listen(address: SocketAddr) -> String {
    format!("cannot listen on {address}")
}

fn bind(address: SocketAddr, needs_tcp: bool) -> anyhow::Result<(UdpSocket, Option<TcpListener>)> {
    let mut attempts_left = if address.port() == 0 { PORT_ATTEMPTS } else { 1 };
    loop {
        let udp = UdpSocket::bind(address).with_context(|| cannot_listen(address))?;
        let bound = udp.local_addr()?;
        attempts_left -= 1;
        match needs_tcp.then(|| TcpListener::bind(bound)).transpose() {
            Err(_) if attempts_left > 0 => {}
            tcp => return Ok((udp, tcp.with_context(|| cannot_listen(bound) + " for browsers, by TCP")?)),
        }
    }
}

/// Takes connections of both transports, under one limit.
struct Connections {
    peers: Rc<Peers>,
    limiter: SharedLimiter,
    /// A refused WebSocket has one too, while it is told why.
    most_tasks: usize,
    tasks: JoinSet<()>,
    last_peer: Peer,
}

impl Connections {
    async fn run(
        mut self,
        endpoint: Endpoint,
        mut sockets: mpsc::Receiver<Upgraded>,
        mut stopped: oneshot::Receiver<()>,
    ) {
        let mut clock = time::interval(Duration::from_secs_f64(TICK));
        clock.set_missed_tick_behavior(MissedTickBehavior::Skip);
        while !self.peers.rooms.borrow().is_finished(self.peers.now()) {
            let is_idle = self.peers.rooms.borrow().is_empty() && self.tasks.is_empty();
            tokio::select! {
                _ = &mut stopped => break,
                () = quit::requested() => break,
                _ = clock.tick(), if !is_idle => self.peers.advance(),
                Some(incoming) = endpoint.accept() => self.accept_quic(incoming),
                Some(upgraded) = sockets.recv() => self.accept_websocket(upgraded),
                Some(_) = self.tasks.join_next() => {}
            }
        }
        endpoint.close((CloseReason::Closed as u32).into(), b"the host closed the game");
        self.peers.close();
        let all_are_told = async { tokio::join!(endpoint.wait_idle(), self.tasks.join_all()) };
        let _ = time::timeout(CLOSING_TIME, all_are_told).await;
    }

    fn next_peer(&mut self) -> Peer {
        self.last_peer.0 += 1;
        self.last_peer
    }

    fn accept_quic(&mut self, incoming: Incoming) {
        // Until the caller has answered from its address, that may be forged, and must not be counted.
        if !incoming.remote_address_validated() {
            let _ = incoming.retry();
            return;
        }
        let from = incoming.remote_address();
        let Some(slot) = self.limiter.enter(from.ip(), self.peers.now()) else {
            log::info!("{from} is turned away: too many connections");
            return incoming.refuse();
        };
        let Ok(connecting) = incoming.accept() else { return };
        let peers = Rc::clone(&self.peers);
        let peer = self.next_peer();
        self.tasks.spawn_local(async move {
            if let Ok(Ok(connection)) = time::timeout(limits::GREETING_TIME, connecting).await {
                peers.serve(PeerLink::quic(connection), peer, &from.to_string()).await;
            }
            drop(slot);
        });
    }

    fn accept_websocket(&mut self, upgraded: Upgraded) {
        let address = upgraded.from;
        let from = format!("{address} (WebSocket)");
        let Ok(socket) = WebSocketPeer::new(upgraded).map(Box::new) else { return };
        let Some(slot) = self.limiter.enter(address, self.peers.now()) else {
            log::info!("{from} is turned away: too many connections");
            socket.refuse();
            if self.tasks.len() < self.most_tasks {
                self.tasks.spawn_local(async move {
                    let _ = time::timeout(CLOSING_TIME, socket.wait_for_peer_to_close()).await;
                });
            }
            return;
        };
        let peers = Rc::clone(&self.peers);
        let peer = self.next_peer();
        self.tasks.spawn_local(async move {
            peers.serve(PeerLink::WebSocket(socket), peer, &from).await;
            drop(slot);
        });
    }
}
