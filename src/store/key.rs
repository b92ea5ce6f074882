//! Identifies a level or a set by its numbers, whatever its file's name, layout or comments.
//! Stored records are found by it, so the way it is computed can never change.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::level::Level;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ContentKey([u8; 16]);

impl ContentKey {
    pub fn of_level(level: &Level) -> Self {
        let mut hash = Sha256::new();
        hash.update([level.even.0, level.odd.0, level.marble.0].as_flattened());
        for number in level.bumps.iter().flat_map(|bump| [bump.x, bump.y, bump.radius, bump.height]) {
            // Adding zero turns -0 into 0.
            hash.update((number + 0.0).to_le_bytes());
        }
        for extra in &level.extras {
            // No bump has this number, so no plain level has these bytes.
            hash.update(f64::INFINITY.to_le_bytes());
            hash.update(extra.kind().word());
            for number in extra.values() {
                hash.update((number + 0.0).to_le_bytes());
            }
        }
        Self::finish(hash)
    }

    pub fn of_set<'a>(levels: impl IntoIterator<Item = &'a Level>) -> Self {
        let keys = levels.into_iter().map(Self::of_level);
        Self::finish(keys.fold(Sha256::new(), |hash, key| hash.chain_update(key.0)))
    }

    pub fn to_bytes(self) -> [u8; 16] {
        self.0
    }

    fn finish(hash: Sha256) -> Self {
        let digest = hash.finalize();
        Self(std::array::from_fn(|index| digest[index]))
    }
}

impl fmt::Display for ContentKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:032x}", u128::from_be_bytes(self.0))
    }
}
