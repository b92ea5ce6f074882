//! A guest joined to a real connection and the real clock.
//! A frame calls `receive`, steps the guest's race, and calls `send`.

use super::guest::{Guest, GuestEvent};
use super::protocol::{Hello, Protocol};
use super::transport::Link;
use super::{Address, Disconnect, Trust};
use crate::platform::clock::Instant;

pub struct Client {
    pub guest: Guest,
    link: Link,
    beginning: Instant,
}

impl Client {
    /// Returns at once. `wake` is called, maybe on another thread, when there may be news or an ending.
    pub fn connect(address: Address, hello: Hello, trust: Trust, wake: impl Fn() + Send + 'static) -> Self {
        Self {
            guest: Guest::default(),
            link: Link::open(address, hello, trust, wake),
            beginning: Instant::now(),
        }
    }

    pub fn receive(&mut self) -> Vec<GuestEvent> {
        let now = self.beginning.elapsed();
        let guest_events =
            std::iter::from_fn(|| self.link.notice()).filter_map(|notice| self.guest.receive(notice, now));
        let guest_events = guest_events.collect();
        if let Some(snapshot) = self.link.snapshot() {
            self.guest.receive_snapshot(&snapshot);
        }
        if let Some(prediction) = &mut self.guest.prediction {
            prediction.advance_clock(now);
        }
        guest_events
    }

    pub fn send(&mut self) {
        self.guest.requests.drain(..).for_each(|request| self.link.request(request));
        if let Some(inputs) =
            self.guest.prediction.as_mut().and_then(|prediction| prediction.inputs(self.beginning.elapsed()))
        {
            self.link.send_datagram(&inputs);
        }
    }

    pub fn ending(&self) -> Option<&Disconnect> {
        self.link.ending()
    }

    /// The newest that the server speaks too. `None` until it is connected.
    #[cfg_attr(not(any(test, feature = "client")), expect(dead_code, reason = "a bot chooses no levels"))]
    pub fn protocol(&self) -> Option<Protocol> {
        self.link.protocol()
    }

    /// `None` until it is connected.
    #[cfg(not(web))]
    pub fn traffic(&self) -> Option<quinn::ConnectionStats> {
        self.link.traffic()
    }
}
