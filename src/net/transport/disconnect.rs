//! Why a player's connection is over, or never began.

use crate::base::problem::printable;
use crate::net::protocol::CloseReason;
#[cfg(not(web))]
use crate::store::identity::Fingerprint;

pub const SERVER_IS_FULL: &str = "the server is full, or has too many connections from your address";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Disconnect {
    #[error("the host closed the game")]
    Closed,
    #[error("the host has stopped answering")]
    Silence,
    #[error("{}", CloseReason::WrongPassword)]
    WrongPassword,
    /// `expected` is `None` if the pin cannot be read.
    #[cfg(not(web))]
    #[error("the server's certificate is not the one that was expected")]
    OtherCertificate { expected: Option<Fingerprint>, offered: Fingerprint },
    #[error("{0}")]
    Failed(String),
}

impl Disconnect {
    /// `has_code` says whether the server closed the connection with that reason's code.
    pub(super) fn closed_with(has_code: impl Fn(CloseReason) -> bool, sentence: &str) -> Self {
        if has_code(CloseReason::Closed) {
            Self::Closed
        } else if has_code(CloseReason::WrongPassword) {
            Self::WrongPassword
        } else {
            Self::Failed(printable(sentence))
        }
    }

    pub(super) fn servers_fault(close_reason: CloseReason) -> Self {
        Self::Failed(format!("the server is at fault: {close_reason}"))
    }
}

impl From<anyhow::Error> for Disconnect {
    fn from(error: anyhow::Error) -> Self {
        Self::Failed(printable(&format!("{error:#}")))
    }
}
