//! Paths and file names that work on every system, whichever they were written on.
//! Windows has backslashes and drives, ignores case, and keeps some names for its devices.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::platform::files;

/// A path from a level list, with `/` between its folders.
pub fn with_slashes(path: &str) -> String {
    let mut slashed = String::new();
    for character in path.chars() {
        match character {
            '\\' => slashed.push('/'),
            // Between double quotes, TOML has made one character of a backslash and the letter after it.
            '\x08' => slashed.push_str("/b"),
            '\x1b' => slashed.push_str("/e"),
            '\x0c' => slashed.push_str("/f"),
            '\n' => slashed.push_str("/n"),
            '\r' => slashed.push_str("/r"),
            '\t' => slashed.push_str("/t"),
            other => slashed.push(other),
        }
    }
    slashed
}

/// What a list in `folder` means by `path`, which has `/` between its folders. It need not exist.
pub fn find(folder: &Path, path: &str) -> PathBuf {
    let found = follow(folder, Path::new(path));
    let is_absolute = matches!(path.as_bytes(), [b'/', ..] | [b'A'..=b'Z' | b'a'..=b'z', b':', ..]);
    if files::exists(&found) || !is_absolute {
        return found;
    }
    // It is a place on its author's computer, and the end of it may have come along with the list.
    let endings = path.match_indices('/').map(|(slash, _)| path[slash..].trim_start_matches('/'));
    endings
        .map(|ending| follow(folder, Path::new(ending)))
        .find(|place| files::is_file(place))
        .unwrap_or(found)
}

fn follow(folder: &Path, path: &Path) -> PathBuf {
    let mut place = folder.to_owned();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::Normal(name) if !files::exists(&place.join(name)) => {
                let entries = files::entries(&Path::new(".").join(&place));
                let names = entries.filter_map(|entry| entry.file_name().map(OsStr::to_owned));
                let alike = names.filter(|other| is_same_name(other, name));
                place.push(alike.min().as_deref().unwrap_or(name));
            }
            _ => place.push(component),
        }
    }
    place
}

/// As Windows sees it, which ignores case, and dots and spaces at the end,
/// and as macOS does, which may store an accent apart from its letter.
pub fn is_same_name(one: &OsStr, other: &OsStr) -> bool {
    let folded = |name: &OsStr| {
        let name = name.to_str()?.trim_end_matches(['.', ' ']);
        Some(String::from_iter(name.to_uppercase().nfd()))
    };
    one == other || folded(one).is_some_and(|one| Some(one) == folded(other))
}

/// A file's name, with `suffix` put in if Windows would otherwise open a device for it.
#[cfg(feature = "client")]
pub fn clear_of_devices(file_name: &str, suffix: &str) -> String {
    let (first_part, rest) = file_name.split_at(file_name.find('.').unwrap_or(file_name.len()));
    let name = first_part.trim_end_matches(' ').to_ascii_lowercase();
    let port = name.strip_prefix("com").or_else(|| name.strip_prefix("lpt"));
    let is_port = port
        .and_then(|number| number.parse::<char>().ok())
        .is_some_and(|digit| "0123456789¹²³".contains(digit));
    if is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&name.as_str()) {
        format!("{}{suffix}{rest}", first_part.trim_end_matches(' '))
    } else {
        file_name.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_path_that_works_on_windows_leads_to_the_same_file_here() {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("cup");
        for file in
            ["cup/pits.dat", "cup/sub/pits.dat", "cup/sub/горы/top.dat", "other/far.dat", "cup/e\u{301}.dat"]
        {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, file).unwrap();
        }
        for (written, file) in [
            (r"Sub\PITS.DAT", Some("cup/sub/pits.dat")),
            (r".\SUB\\ГОРЫ\Top.dat", Some("cup/sub/горы/top.dat")),
            ("sub\\горы\top.dat", Some("cup/sub/горы/top.dat")),
            (r"..\Other\FAR.dat", Some("other/far.dat")),
            (r"Sub.\pits.dat ", Some("cup/sub/pits.dat")),
            (r"C:\Users\Zoë\Cup\Sub\Pits.dat", Some("cup/sub/pits.dat")),
            ("É.dat", Some("cup/e\u{301}.dat")),
            (r"Lost\pits.dat", None),
            (r"C:\Cup\gone.dat", None),
        ] {
            let found = find(&folder, &with_slashes(written));
            assert_eq!(fs::read_to_string(found).ok().as_deref(), file, "{written}");
        }
    }

    #[cfg(feature = "client")]
    #[test]
    fn no_file_gets_the_name_of_a_device() {
        for (name, cleared) in [
            ("con.txt", "con-x.txt"),
            ("NUL", "NUL-x"),
            ("Aux .v2.dat", "Aux-x.v2.dat"),
            ("COM1.dat", "COM1-x.dat"),
            ("lpt².dat", "lpt²-x.dat"),
            ("com10.dat", "com10.dat"),
            ("cone.txt", "cone.txt"),
            ("my.con.txt", "my.con.txt"),
        ] {
            assert_eq!(clear_of_devices(name, "-x"), cleared);
        }
    }
}
