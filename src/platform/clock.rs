//! The time, for everything above the simulation, which itself has none.

use std::time::Duration;
#[cfg(not(web))]
pub use std::time::{Instant, SystemTime};

#[cfg(web)]
pub use web_time::{Instant, SystemTime};

/// The time since 1970 began in UTC, or zero if the clock is set before that.
pub fn now_unix() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Differs at every call, for a game that was given no seed or a file that needs a name of its own.
pub fn fresh_seed() -> u64 {
    cfg_select! {
        // There the standard library has no source of chance.
        web => {
            let half = || (js_sys::Math::random() * f64::from(u32::MAX)) as u64;
            half() << 32 | half()
        }
        _ => { std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) }
    }
}

/// As `2026-03-14T15:09:26Z`.
#[cfg(feature = "client")]
pub fn timestamp(since_1970: Duration) -> String {
    const END_OF_9999: Duration = Duration::from_secs(253_402_300_799);
    humantime::format_rfc3339_seconds(std::time::UNIX_EPOCH + since_1970.min(END_OF_9999)).to_string()
}
