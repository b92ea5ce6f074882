//! A response's bytes, given out in pieces, so that a reader who has stopped can be told from a slow one.

use std::cell::Cell;
use std::convert::Infallible;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};
use std::time::Duration;

use hyper::body::{Body, Bytes, Frame, SizeHint};
use tokio::time::{self, Instant};

use crate::net::limits::Slot;

const PIECE_BYTES: usize = 32 << 10;

/// When a connection last began a response or took a piece of one.
#[derive(Clone)]
pub struct LastActivity(Rc<Cell<Instant>>);

pub struct Download {
    rest: Bytes,
    activity: LastActivity,
    /// The request counts against its address until the last piece is taken.
    _slot: Option<Slot>,
}

impl LastActivity {
    pub fn new() -> Self {
        Self(Rc::new(Cell::new(Instant::now())))
    }

    pub async fn stalled_for(&self, time: Duration) {
        while self.0.get().elapsed() < time {
            time::sleep_until(self.0.get() + time).await;
        }
    }

    fn mark(&self) {
        self.0.set(Instant::now());
    }
}

impl Download {
    pub fn new(bytes: Bytes, activity: &LastActivity, slot: Option<Slot>) -> Self {
        activity.mark();
        Self { rest: bytes, activity: activity.clone(), _slot: slot }
    }
}

impl Body for Download {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.activity.mark();
        let length = self.rest.len().min(PIECE_BYTES);
        Poll::Ready((length > 0).then(|| Ok(Frame::data(self.rest.split_to(length)))))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty()
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.rest.len() as u64)
    }
}
