//! The certificate that each server had when it was first joined, in `network/pins/`.
//! A file for each address, so that two copies of the game never save over each other.

use std::io::ErrorKind;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Folders;
use super::identity::Fingerprint;
use crate::base::names;
use crate::platform::{atomic, files};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pin {
    Absent,
    Known(Fingerprint),
    /// Damaged, or from a newer version. It matches no certificate, so the player is asked.
    Unreadable,
}

#[derive(Clone, Debug)]
pub struct Pins {
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct StoredPin {
    format: u32,
    address: String,
    sha256: String,
}

impl Pins {
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.network.join("pins") }
    }

    pub fn get(&self, address: &str) -> Pin {
        match files::read_all(&self.path(address)) {
            Ok(bytes) => {
                parse(&bytes).and_then(|pin| pin.sha256.parse().ok()).map_or(Pin::Unreadable, Pin::Known)
            }
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                Pin::Absent
            }
            Err(_) => Pin::Unreadable,
        }
    }

    pub fn set(&self, address: &str, certificate: Fingerprint) -> anyhow::Result<()> {
        let path = self.path(address);
        if self.get(address) == Pin::Unreadable {
            atomic::set_aside(&path)?;
        }
        let pin = StoredPin { format: FORMAT, address: address.to_owned(), sha256: certificate.to_string() };
        atomic::write_with_folder(&path, (serde_json::to_string_pretty(&pin)? + "\n").as_bytes())
    }

    /// The address that was pinned last.
    #[cfg(feature = "client")]
    pub fn newest(&self) -> Option<String> {
        let newest = files::entries(&self.folder).max_by_key(|file| files::modified(file))?;
        parse(&files::read_all(&newest).ok()?).map(|pin| names::title(&pin.address))
    }

    fn path(&self, address: &str) -> PathBuf {
        let digest = Fingerprint::of(address.as_bytes()).to_string();
        self.folder.join(format!("{}-{digest:.16}.json", names::for_file(address)))
    }
}

fn parse(bytes: &[u8]) -> Option<StoredPin> {
    serde_json::from_slice(bytes).ok().filter(|pin: &StoredPin| pin.format <= FORMAT)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_pin_of_format_1_is_found_and_a_damaged_one_vouches_for_nobody() {
        let data = tempfile::tempdir().unwrap();
        let pins = Pins::new(&Folders::new(Some(data.path())).unwrap());
        let address = "192.0.2.1:19980";
        let certificate = Fingerprint::of(b"one");
        let path = data.path().join("network/pins/192-0-2-1-19980-c052d8fe5fb7f3ac.json");
        assert_eq!(pins.get(address), Pin::Absent);
        let stored = format!(r#"{{"format": 1, "address": "{address}", "sha256": "{certificate}"}}"#);
        atomic::write_with_folder(&path, stored.as_bytes()).unwrap();
        assert_eq!([pins.get(address), pins.get("192.0.2.1:1")], [Pin::Known(certificate), Pin::Absent]);

        fs::write(&path, "{").unwrap();
        assert_eq!(pins.get(address), Pin::Unreadable);
        pins.set(address, certificate).unwrap();
        assert_eq!(pins.get(address), Pin::Known(certificate));
        assert_eq!(fs::read_dir(&pins.folder).unwrap().count(), 2);
    }
}
