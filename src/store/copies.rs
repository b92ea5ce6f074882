//! Copies of files from elsewhere, which never replace a file that is here.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::level_file::{numbered_stems, replaces_built_in};
use crate::base::names::shown;
use crate::platform::{atomic, files};

/// A file's bytes, with what follows the stem in its path: an extension, or a `/` and a path within a folder.
type Part = (String, Vec<u8>);

/// Keeps a level with its song and its author's run, or a zip, or a folder, in `folder`. Returns the copy's path.
pub fn keep_levels(folder: &Path, given: &Path) -> anyhow::Result<PathBuf> {
    let is_file = files::zip_of(given).is_some() || files::is_file(given);
    let stem = if is_file { given.file_stem() } else { given.file_name() }.unwrap_or_default();
    let base = given.with_file_name(stem).to_string_lossy().into_owned();
    let ending_of = |path: &Path| Some(path.to_string_lossy().strip_prefix(&base)?.to_owned());
    let mut parts = Vec::new();
    for path in files::all_below(if is_file { given.parent().unwrap_or(given) } else { given }) {
        if let Some(ending) = ending_of(&path).filter(|ending| !is_file || ending.starts_with('.')) {
            parts.push((ending, files::read_all(&path).with_context(|| shown(&path))?));
        }
    }
    let ending = ending_of(given).unwrap_or_default();
    let stem = stem.to_string_lossy();
    let stems = numbered_stems(&stem).filter(|stem| !replaces_built_in(&format!("{stem}{ending}")));
    let (stem, _) = place(folder, stems, &parts)?;
    Ok(folder.join(stem + &ending))
}

/// Saves a file at `wanted` or, if another is there, under a number. Returns whether it was not here yet.
pub fn keep_file(wanted: &Path, bytes: Vec<u8>) -> anyhow::Result<bool> {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let ending = wanted.extension().map(|end| format!(".{}", end.display())).unwrap_or_default();
    let stems = std::iter::once(stem.clone()).chain(numbered_stems(&stem).skip(1));
    place(wanted.parent().unwrap_or(wanted), stems, &[(ending, bytes)]).map(|(_, is_new)| is_new)
}

/// Under the first stem at which every part's place is free, or holds that very part. Also whether any was new.
fn place(
    folder: &Path,
    mut stems: impl Iterator<Item = String>,
    parts: &[Part],
) -> anyhow::Result<(String, bool)> {
    let path_of = |stem: &str, ending: &str| folder.join(format!("{stem}{ending}"));
    let fits = |stem: &String| {
        parts.iter().all(|(ending, bytes)| {
            let path = path_of(stem, ending);
            !files::is_taken(&path) || files::read(&path, bytes.len() + 1).is_ok_and(|there| there == *bytes)
        })
    };
    let stem =
        stems.find(fits).with_context(|| format!("{} has too many files of this name", shown(folder)))?;
    let mut is_new = false;
    for (ending, bytes) in parts {
        let path = path_of(&stem, ending);
        if !files::is_taken(&path) {
            atomic::write_with_folder(&path, bytes)?;
            is_new = true;
        }
    }
    Ok((stem, is_new))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(root: &Path, files: &[(&str, &str)]) {
        for (path, text) in files {
            atomic::write_with_folder(&root.join(path), text.as_bytes()).unwrap();
        }
    }

    fn listed(folder: &Path) -> Vec<String> {
        let name = |path: PathBuf| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
        files::all_below(folder).into_iter().map(name).collect()
    }

    #[test]
    fn a_level_comes_with_its_song_and_replaces_neither_a_file_nor_one_of_the_five() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        let kept = root.join("levels");
        write(
            root,
            &[("a/Pits.dat", "1"), ("a/Pits.mid", "song"), ("a/Pitsburgh.dat", "no"), ("b/Pits.dat", "2")],
        );
        for (given, copy) in
            [("a/Pits.dat", "Pits.dat"), ("b/Pits.dat", "Pits 2.dat"), ("a/Pits.dat", "Pits.dat")]
        {
            assert_eq!(keep_levels(&kept, &root.join(given)).unwrap(), kept.join(copy));
        }
        assert_eq!(listed(&kept), ["Pits 2.dat", "Pits.dat", "Pits.mid"]);

        let built_in = &crate::level::built_in::levels()[0].listed.file;
        write(root, &[(&format!("c/{built_in}"), "3")]);
        let copy = keep_levels(&kept, &root.join("c").join(built_in)).unwrap();
        assert!(copy.to_string_lossy().ends_with(" 2.dat"), "{copy:?}");
    }

    #[test]
    fn a_folder_that_has_changed_is_kept_whole_beside_the_old_one() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        let kept = root.join("levels");
        write(root, &[("Cup/1.dat", "1"), ("Cup/2.dat", "2")]);
        assert_eq!(keep_levels(&kept, &root.join("Cup")).unwrap(), kept.join("Cup"));
        write(root, &[("Cup/2.dat", "changed")]);
        assert_eq!(keep_levels(&kept, &root.join("Cup")).unwrap(), kept.join("Cup 2"));
        assert_eq!(listed(&kept), ["Cup/1.dat", "Cup/2.dat", "Cup 2/1.dat", "Cup 2/2.dat"]);
    }
}
