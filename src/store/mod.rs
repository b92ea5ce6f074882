//! Everything on disk: the levels on offer, settings, records and replays.
//! `docs/files.md` describes each format and what is promised about it.

#[cfg(feature = "client")]
pub mod archive;
pub mod author_runs;
pub mod authorship;
pub mod catalog;
#[cfg(feature = "client")]
pub mod copies;
pub mod designs;
mod folders;
pub mod identity;
pub mod inputs_file;
mod key;
#[cfg(feature = "client")]
pub mod leaderboards;
#[cfg(feature = "client")]
pub mod level_file;
pub mod maps;
#[cfg(feature = "client")]
pub mod maze_scores;
pub mod medals;
pub mod pins;
#[cfg(feature = "client")]
pub mod progress;
pub mod records;
#[cfg(feature = "client")]
pub mod recovery;
pub mod replay;
#[cfg(feature = "client")]
pub mod set_zip;
pub mod settings;
pub mod share;
#[cfg(feature = "client")]
pub mod standing;
#[cfg(test)]
pub mod testing;

pub use folders::Folders;
pub use key::ContentKey;

/// The one field that every JSON file has in every format. It says how to read the rest.
#[derive(serde::Deserialize)]
struct Versioned {
    version: u32,
}
