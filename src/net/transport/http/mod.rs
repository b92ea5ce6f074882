//! The HTTP server, which sends the site and hands each WebSocket on to the rooms.
//! It has a thread of its own, so that no download delays a race. `docs/web-server.md` describes it.

mod answers;
mod body;
mod headers;
mod site;
#[cfg(test)]
pub(super) mod tests;

use std::cell::Cell;
use std::convert::Infallible;
use std::io;
use std::net::{self, IpAddr};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hyper::Request;
use hyper::StatusCode;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};
use tokio::task::{JoinSet, LocalSet};
use tokio::time;

use super::quic;
use super::runtime_thread::RuntimeThread;
use crate::net::limits::{self, Capacity, ConnectionLimiter, SharedLimiter};
use body::{Download, LastActivity};
pub use headers::Origin;
pub use site::Site;

/// After a connection could not be accepted, as when the system allows no more open files.
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct WebOptions {
    site: Arc<Site>,
    /// Beside the server's own.
    pub allowed_origins: Vec<Origin>,
    /// These are believed about whom they speak for.
    pub trusted_proxies: Vec<IpAddr>,
    request_time: Duration,
    stall_time: Duration,
}

/// A connection whose WebSocket handshake is done.
pub struct Upgraded {
    pub tcp: net::TcpStream,
    /// What came after the handshake.
    pub unread: Vec<u8>,
    /// The player's address, and not a proxy's.
    pub from: IpAddr,
}

struct Service {
    options: WebOptions,
    connections: SharedLimiter,
    requests: SharedLimiter,
    most_connections: usize,
    beginning: Instant,
    sockets: mpsc::Sender<Upgraded>,
}

impl WebOptions {
    pub fn new(site: Site) -> Self {
        Self {
            site: Arc::new(site),
            allowed_origins: Vec::new(),
            trusted_proxies: Vec::new(),
            request_time: limits::HTTP_REQUEST_TIME,
            stall_time: limits::HTTP_STALL_TIME,
        }
    }
}

/// It serves until the thread is dropped.
pub fn start(
    listener: net::TcpListener,
    options: WebOptions,
    players: Capacity,
    sockets: mpsc::Sender<Upgraded>,
) -> io::Result<RuntimeThread> {
    let runtime = quic::runtime()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
    RuntimeThread::start("http", runtime, move |runtime, stopped| {
        let service = Service {
            options,
            connections: SharedLimiter::new(ConnectionLimiter::for_http(players)),
            requests: SharedLimiter::new(ConnectionLimiter::for_http(players)),
            most_connections: players.for_http().connections,
            beginning: Instant::now(),
            sockets,
        };
        LocalSet::new().block_on(runtime, Rc::new(service).run(listener, stopped));
    })
}

impl Service {
    async fn run(self: Rc<Self>, listener: TcpListener, mut stopped: oneshot::Receiver<()>) {
        let mut tasks = JoinSet::new();
        loop {
            tokio::select! {
                _ = &mut stopped => break,
                Some(_) = tasks.join_next() => {}
                accepted = listener.accept(), if tasks.len() < self.most_connections => match accepted {
                    Ok((tcp, from)) => _ = tasks.spawn_local(Rc::clone(&self).serve(tcp, from.ip().to_canonical())),
                    Err(error) => {
                        log::info!("a connection could not be accepted: {error}");
                        time::sleep(ACCEPT_PAUSE).await;
                    }
                },
            }
        }
    }

    async fn serve(self: Rc<Self>, tcp: TcpStream, caller: IpAddr) {
        // A proxy's connections are many people's, so its requests are counted instead.
        let is_proxy = self.options.trusted_proxies.contains(&caller);
        let slot = (!is_proxy).then(|| self.connections.enter(caller, self.beginning.elapsed()));
        if matches!(slot, Some(None)) {
            return log::info!("{caller} is turned away: too many HTTP connections");
        }
        let _ = tcp.set_nodelay(true);
        let activity = LastActivity::new();
        let player = Cell::new(None);
        let service = service_fn(|request| Box::pin(self.answer(request, caller, &activity, &player)));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(self.options.request_time)
            .max_header_size(limits::MAX_HTTP_HEADER_BYTES)
            .max_buf_size(2 * limits::MAX_HTTP_HEADER_BYTES)
            .serve_connection(TokioIo::new(tcp), service);
        let parts = tokio::select! {
            ended = connection.without_shutdown() => ended.ok(),
            () = activity.stalled_for(self.options.stall_time) => None,
        };
        if let Some((parts, from)) = parts.zip(player.get())
            && let Ok(tcp) = parts.io.into_inner().into_std()
        {
            let _ = self.sockets.send(Upgraded { tcp, unread: parts.read_buf.into(), from }).await;
        }
    }

    /// Sets `player` if the connection is to go on as their WebSocket.
    async fn answer(
        &self,
        request: Request<Incoming>,
        caller: IpAddr,
        activity: &LastActivity,
        player: &Cell<Option<IpAddr>>,
    ) -> Result<hyper::Response<Download>, Infallible> {
        let request = request.map(drop);
        let from = headers::real_address(request.headers(), caller, &self.options.trusted_proxies);
        let slot = self.requests.enter(from, self.beginning.elapsed());
        let response = match slot {
            Some(_) => answers::answer(&request, &self.options).await,
            None => answers::too_many_requests(),
        };
        match response.status() {
            StatusCode::SWITCHING_PROTOCOLS => player.set(Some(from)),
            status @ (StatusCode::FORBIDDEN | StatusCode::TOO_MANY_REQUESTS) => {
                let sentence = String::from_utf8_lossy(response.body());
                log::info!("{from} is turned away with {}: {}", status.as_u16(), sentence.trim_end());
            }
            _ => {}
        }
        Ok(response.map(|bytes| Download::new(bytes, activity, slot)))
    }
}
