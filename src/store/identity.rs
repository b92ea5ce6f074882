//! The certificate and key that this computer hosts games with, in `network/identity.json`,
//! and the fingerprint by which players know a certificate.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Folders;
use crate::base::names::shown;
use crate::platform::{atomic, files};

const FORMAT: u32 = 1;

/// The SHA-256 of a certificate. It is written as 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fingerprint([u8; 32]);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&hex::encode(self.0))
    }
}

impl FromStr for Fingerprint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: String = text.chars().filter(|&each| each != ':' && !each.is_whitespace()).collect();
        hex::FromHex::from_hex(digits).map(Self).map_err(|_| "a fingerprint is 64 hexadecimal digits")
    }
}

/// Both are DER, and the key is PKCS #8.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    #[serde(with = "hex")]
    pub certificate: Vec<u8>,
    #[serde(with = "hex")]
    pub key: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct StoredIdentity {
    format: u32,
    /// `None` if it is damaged, or of a format that lays it out another way.
    #[serde(flatten)]
    identity: Option<Identity>,
}

impl Identity {
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(&self.certificate)
    }

    /// The stored identity; or `fresh`, now stored, if there is none. A damaged one is set aside.
    pub fn load_or_keep(
        folders: &Folders,
        fresh: &Self,
        is_usable: impl Fn(&Self) -> bool,
        warn: &mut impl FnMut(String),
    ) -> anyhow::Result<Self> {
        let path = folders.network.join("identity.json");
        if files::exists(&path) {
            if let Some(stored) = read(&path)?.filter(is_usable) {
                return Ok(stored);
            }
            let aside = atomic::set_aside(&path).with_context(|| format!("{} is damaged", shown(&path)))?;
            warn(format!(
                "the certificate was damaged, and is now {}; players will see a new one",
                shown(&aside)
            ));
        }
        let stored = StoredIdentity { format: FORMAT, identity: Some(fresh.clone()) };
        // Of two servers that start at once, the first to save wins, and both use that.
        atomic::write_secret_once(&path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())?;
        read(&path)?.with_context(|| format!("{} is damaged", shown(&path)))
    }
}

/// `None` if the file is damaged.
fn read(path: &Path) -> anyhow::Result<Option<Identity>> {
    let bytes = files::read_all(path).with_context(|| format!("cannot read {}", shown(path)))?;
    let Ok(StoredIdentity { format, identity }) = serde_json::from_slice(&bytes) else { return Ok(None) };
    ensure!(format <= FORMAT, "{} is from a newer Crazy Marbles, and was left alone", shown(path));
    Ok(identity)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn load(folders: &Folders, fresh: u8, warnings: &mut Vec<String>) -> anyhow::Result<Vec<u8>> {
        let fresh = Identity { certificate: vec![fresh], key: vec![fresh] };
        let is_usable = |identity: &Identity| !identity.key.is_empty();
        Ok(Identity::load_or_keep(folders, &fresh, is_usable, &mut |warning| warnings.push(warning))?.key)
    }

    #[test]
    fn the_first_is_kept_a_damaged_one_set_aside_and_a_newer_one_left_alone() {
        let data = tempfile::tempdir().unwrap();
        let folders = Folders::new(Some(data.path())).unwrap();
        let mut warnings = Vec::new();
        let path = folders.network.join("identity.json");
        assert_eq!([1, 2].map(|fresh| load(&folders, fresh, &mut warnings).unwrap()), [[1], [1]]);
        #[cfg(unix)]
        assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&path).unwrap()) & 0o077, 0);

        fs::write(&path, r#"{"format": 1, "certificate": "0a", "key": "0b", "later": 0}"#).unwrap();
        assert_eq!(load(&folders, 3, &mut warnings).unwrap(), [11]);
        for damage in ["", "{\"format\": 1}", r#"{"format": 1, "certificate": "0a", "key": ""}"#] {
            fs::write(&path, damage).unwrap();
            assert_eq!(load(&folders, 4, &mut warnings).unwrap(), [4]);
        }
        assert_eq!((warnings.len(), fs::read_dir(&folders.network).unwrap().count()), (3, 4));

        fs::write(&path, "{\"format\": 2}").unwrap();
        assert!(load(&folders, 5, &mut warnings).unwrap_err().to_string().contains("newer"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"format\": 2}");
    }
}
