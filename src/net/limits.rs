//! What a server allows each peer, and the bookkeeping that holds them to it.
//! `docs/network.md` and `docs/web-server.md` list the same numbers.

use std::cell::RefCell;
use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::rc::Rc;
use std::time::Duration;

use super::Moment;

/// Eight race, and the rest watch.
pub const MAX_MEMBERS: usize = 16;
pub const MAX_LEVELS: usize = 32;
pub const MAX_ROOM_CHARS: usize = 30;
pub const MAX_PASSWORD_CHARS: usize = 64;

/// Room for the largest level that a file may hold.
pub const MAX_MESSAGE_BYTES: usize = 768 << 10;
/// Of each of the two messages that come before a player is let in.
pub const MAX_GREETING_BYTES: usize = 512;
pub const MAX_DATAGRAM_BYTES: usize = 1100;

pub const MESSAGES: Rate = Rate { per_second: 20.0, burst: 40.0 };
pub const MESSAGE_BYTES: Rate = Rate { per_second: 131_072.0, burst: MAX_MESSAGE_BYTES as f64 };
pub const DATAGRAMS: Rate = Rate { per_second: 150.0, burst: 300.0 };
/// From one address. It is also what holds up the guessing of a password.
const CONNECTIONS_PER_SECOND: f64 = 2.0;

/// A peer that is silent for this long has gone.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(4);
pub const GREETING_TIME: Duration = Duration::from_secs(10);
/// Messages that may wait for a peer that does not read them.
pub const MAX_BACKLOG: usize = 256;

/// All that comes over a WebSocket, with its pings and its datagrams. Beyond these it is read more slowly.
pub const SOCKET_FRAMES: Rate = Rate { per_second: 300.0, burst: 600.0 };
pub const SOCKET_BYTES: Rate = Rate { per_second: 262_144.0, burst: 1_048_576.0 };
/// About a second's. A WebSocket that has yet to deliver this many is sent no more.
pub const MAX_SNAPSHOTS_IN_FLIGHT: u64 = 32;

/// A browser opens six to fetch a page, and one more for its WebSocket.
const HTTP_CONNECTIONS_PER_PLAYER: usize = 7;
/// From one address. A page is about 30 files.
const HTTP_BURST_PER_PLAYER: f64 = 64.0;
const HTTP_REQUESTS_PER_SECOND: f64 = 100.0;
pub const MAX_HTTP_HEADER_BYTES: usize = 16 << 10;
/// For a whole request, from the start of the connection or the end of the last response.
pub const HTTP_REQUEST_TIME: Duration = Duration::from_secs(10);
/// For a reader to take the next piece of a response.
pub const HTTP_STALL_TIME: Duration = Duration::from_secs(30);
/// The site is held in memory.
pub const MAX_SITE_BYTES: u64 = 256 << 20;
pub const MAX_SITE_FILES: usize = 10_000;

/// The limits that whoever runs a server may choose.
#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub rooms: usize,
    pub connections: usize,
    pub connections_per_address: usize,
}

impl Capacity {
    pub const USUAL: Self = Self { rooms: 64, connections: 512, connections_per_address: 32 };

    /// What that many players need to fetch the site.
    pub fn for_http(self) -> Self {
        Self {
            connections: HTTP_CONNECTIONS_PER_PLAYER * self.connections,
            connections_per_address: HTTP_CONNECTIONS_PER_PLAYER * self.connections_per_address,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Rate {
    per_second: f64,
    burst: f64,
}

/// A token bucket.
#[derive(Clone, Copy, Debug)]
pub struct TokenBucket {
    rate: Rate,
    /// When the bucket will be full again.
    full_at: Moment,
}

impl TokenBucket {
    pub fn new(rate: Rate) -> Self {
        Self { rate, full_at: Moment::ZERO }
    }

    /// Takes the amount on credit, and returns how long to wait before using it.
    pub fn borrow(&mut self, amount: usize, now: Moment) -> Duration {
        let Rate { per_second, burst } = self.rate;
        self.full_at = self.full_at.max(now) + Duration::from_secs_f64(amount as f64 / per_second);
        self.full_at.saturating_sub(now + Duration::from_secs_f64(burst / per_second))
    }

    /// Takes one, if there is one.
    pub fn take(&mut self, now: Moment) -> bool {
        let mut after = *self;
        let is_allowed = after.borrow(1, now).is_zero();
        if is_allowed {
            *self = after;
        }
        is_allowed
    }
}

/// Counts the connections, in all and from each address.
pub struct ConnectionLimiter {
    capacity: Capacity,
    /// Of new ones from one address.
    rate: Rate,
    open: usize,
    by_address: HashMap<IpAddr, AddressUsage>,
}

struct AddressUsage {
    open: usize,
    attempts: TokenBucket,
}

impl ConnectionLimiter {
    pub fn new(capacity: Capacity) -> Self {
        let burst = 2.0 * capacity.connections_per_address as f64;
        let rate = Rate { per_second: CONNECTIONS_PER_SECOND, burst };
        Self { capacity, rate, open: 0, by_address: HashMap::new() }
    }

    /// For the HTTP connections, or the requests, of this many players.
    pub fn for_http(players: Capacity) -> Self {
        let burst = HTTP_BURST_PER_PLAYER * players.connections_per_address as f64;
        Self { rate: Rate { per_second: HTTP_REQUESTS_PER_SECOND, burst }, ..Self::new(players.for_http()) }
    }

    /// Whoever is let in must [`Self::leave`].
    pub fn enter(&mut self, address: IpAddr, now: Moment) -> bool {
        if self.open >= self.capacity.connections {
            return false;
        }
        self.by_address.retain(|_, usage| usage.open > 0 || usage.attempts.full_at > now);
        let most = self.capacity.connections_per_address;
        let attempts = TokenBucket::new(self.rate);
        let usage =
            self.by_address.entry(subscriber_address(address)).or_insert(AddressUsage { open: 0, attempts });
        let is_let_in = usage.open < most && usage.attempts.take(now);
        if is_let_in {
            usage.open += 1;
            self.open += 1;
        }
        is_let_in
    }

    pub fn leave(&mut self, address: IpAddr) {
        if let Some(usage) = self.by_address.get_mut(&subscriber_address(address)) {
            usage.open -= 1;
            self.open -= 1;
        }
    }
}

/// For the tasks of one thread.
pub struct SharedLimiter(Rc<RefCell<ConnectionLimiter>>);

/// Counts against its address until it is dropped.
pub struct Slot {
    limiter: Rc<RefCell<ConnectionLimiter>>,
    address: IpAddr,
}

impl SharedLimiter {
    pub fn new(limiter: ConnectionLimiter) -> Self {
        Self(Rc::new(RefCell::new(limiter)))
    }

    pub fn enter(&self, address: IpAddr, now: Moment) -> Option<Slot> {
        let is_let_in = self.0.borrow_mut().enter(address, now);
        is_let_in.then(|| Slot { limiter: Rc::clone(&self.0), address })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.limiter.borrow_mut().leave(self.address);
    }
}

/// One subscriber has a whole /64 of IPv6 addresses.
fn subscriber_address(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(wide) => Ipv6Addr::from_bits(wide.to_bits() >> 64 << 64).into(),
        narrow => narrow,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_allowance_gives_its_burst_and_then_its_rate() {
        let mut allowance = TokenBucket::new(MESSAGES);
        let mut taken_at = |seconds| (0..1000).filter(|_| allowance.take(Moment::from_secs(seconds))).count();
        assert_eq!([taken_at(0), taken_at(1), taken_at(60)], [40, 20, 40]);
        assert_eq!(allowance.borrow(10, Moment::from_secs(60)), Duration::from_millis(500));
    }

    #[test]
    fn the_gate_counts_by_address_and_in_all() {
        let mut limiter =
            ConnectionLimiter::new(Capacity { rooms: 1, connections: 3, connections_per_address: 2 });
        let addresses = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.1", "192.0.2.2"];
        let addresses = addresses.map(|text| text.parse().unwrap());
        assert_eq!(addresses.map(|from| limiter.enter(from, Moment::ZERO)), [true, true, false, true, false]);
        limiter.leave(addresses[0]);
        assert!(limiter.enter(addresses[4], Moment::ZERO));
    }

    #[test]
    fn calling_again_and_again_is_slowed() {
        let mut limiter = ConnectionLimiter::new(Capacity::USUAL);
        let from = "192.0.2.1".parse().unwrap();
        let mut calls_at = |seconds| {
            let mut call = || limiter.enter(from, Moment::from_secs(seconds)).then(|| limiter.leave(from));
            (0..1000).filter_map(|_| call()).count()
        };
        assert_eq!([calls_at(0), calls_at(1)], [64, 2]);
    }
}
