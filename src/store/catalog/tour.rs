//! The Tour's cups as sets. No file replaces one of their levels, and an unchanged copy of a cup's folder,
//! as in a clone or a release's archive, is not listed beside it.

use std::path::Path;
use std::sync::LazyLock;

use super::Set;
use super::listing::Listing;
use crate::level::limits::MAX_FILE_BYTES;
use crate::level::tour;
use crate::platform::files;

/// The first call reads their levels.
pub fn cups() -> &'static [Set] {
    static CUPS: LazyLock<Vec<Set>> =
        LazyLock::new(|| tour::cups().iter().map(|cup| Set::embedded(&cup.name, &cup.levels)).collect());
    &CUPS
}

/// Takes a cup's own files out of the listing of a folder, if they are all there and as they are embedded.
pub fn leave_out_copy(folder: &Path, listing: &mut Listing) {
    let Some(cup) = tour::cups().iter().find(|cup| folder.ends_with(cup.folder)) else { return };
    let originals = Vec::from_iter(cup.files().map(|(name, text)| (folder.join(name), text)));
    if originals.iter().all(|(path, text)| holds(path, text)) {
        for paths in [&mut listing.lists, &mut listing.levels] {
            paths.retain(|path| originals.iter().all(|(original, _)| original != path));
        }
    }
}

/// With any line ends.
fn holds(path: &Path, text: &str) -> bool {
    let is_same = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).lines().eq(text.lines());
    files::is_file(path) && files::read(path, MAX_FILE_BYTES).is_ok_and(is_same)
}
