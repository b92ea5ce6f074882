//! What the rooms ask of the transport: messages to send, reports to print and slow work to do.

use super::net_level::PlanJob;
use super::party::PartyResults;
use super::protocol::{CloseReason, Notice, Results};
use super::snapshot::Snapshot;

/// One connection, for as long as it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Peer(pub u64);

/// For whoever runs the server.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ServerReport {
    Started { room: String, level: String },
    Results(Results),
    PartyResults(PartyResults),
}

impl ServerReport {
    /// Whether it has the last results that its room will give.
    pub fn is_last(&self) -> bool {
        matches!(
            self,
            Self::Results(Results { is_last: true, .. })
                | Self::PartyResults(PartyResults { is_last: true, .. })
        )
    }
}

pub enum Outgoing {
    Notice(Peer, Notice),
    Snapshot(Peer, Snapshot),
    Report(ServerReport),
    /// Slow work, for another thread.
    Plan(PlanJob),
    /// A step of a party game. It has a thread of its own, so that it delays no race and no plan.
    Think(Thought),
}

pub type Thought = Box<dyn FnOnce() + Send>;

/// Shared by all the rooms.
pub struct Outbox {
    /// How many more races or party games may start, if there is a limit.
    pub games_left: Option<u32>,
    pub outputs: Vec<Outgoing>,
    /// Members who have been taken out of their rooms, and whose connections are to be closed.
    pub dismissals: Vec<(Peer, CloseReason)>,
}
