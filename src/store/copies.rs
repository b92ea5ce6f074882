//! Copies of files from elsewhere, which never replace a file that is here.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::level_file::{numbered_stems, replaces_built_in};
use crate::base::names::shown;
use crate::platform::{atomic, files};

const AUTHORS_RUN: &str = ".author.replay";

/// A file's bytes, with what follows the stem in its path: an extension, or a `/` and a path within a folder.
type Part = (String, Vec<u8>);

/// Keeps a level with its song and its author's run, or a zip, or a folder, in `folder`. Returns the copy's path.
pub fn keep_levels(folder: &Path, given: &Path) -> anyhow::Result<PathBuf> {
    let above = given.parent().unwrap_or(given);
    let is_file = files::zip_of(given).is_some() || files::is_file(given);
    let name = given.strip_prefix(above)?;
    let (stem, ending) =
        if is_file { split(name) } else { (name.to_string_lossy().into_owned(), String::new()) };
    let mut parts = Vec::new();
    for path in files::all_below(if is_file { above } else { given }) {
        let (its_stem, its_ending) = split(path.strip_prefix(above)?);
        if its_stem == stem {
            parts.push((its_ending, files::read_all(&path).with_context(|| shown(&path))?));
        }
    }
    let (stem, _) = place(folder, &stem, &parts)?;
    Ok(folder.join(stem + &ending))
}

/// Keeps files by their paths within `folder`. Those of one stem or one sub-folder stay together, under one number
/// if need be. Returns how many were not here yet.
pub fn keep_all(folder: &Path, given: impl Iterator<Item = (PathBuf, Vec<u8>)>) -> anyhow::Result<usize> {
    let mut by_stem: BTreeMap<String, Vec<Part>> = BTreeMap::new();
    for (path, bytes) in given {
        let (stem, ending) = split(&path);
        by_stem.entry(stem).or_default().push((ending, bytes));
    }
    by_stem.iter().map(|(stem, parts)| Ok(place(folder, stem, parts)?.1)).sum()
}

/// Into its stem, which is its first folder if it has one, and the rest.
fn split(relative: &Path) -> (String, String) {
    let whole = Vec::from_iter(relative.iter().map(|step| step.to_string_lossy())).join("/");
    let before_ending = || whole.strip_suffix(AUTHORS_RUN).map(str::len).or_else(|| whole.rfind('.'));
    let (stem, ending) = whole.split_at(whole.find('/').or_else(before_ending).unwrap_or(whole.len()));
    (stem.to_owned(), ending.to_owned())
}

/// Under the first stem at which every part's place is free, or holds that very part. Also how many were new.
fn place(folder: &Path, stem: &str, parts: &[Part]) -> anyhow::Result<(String, usize)> {
    let fits = |stem: &String| {
        parts.iter().all(|(ending, bytes)| {
            let name = format!("{stem}{ending}");
            let path = folder.join(&name);
            let is_there = || files::read(&path, bytes.len() + 1).is_ok_and(|there| there == *bytes);
            if files::is_taken(&path) { is_there() } else { !replaces_built_in(&name) }
        })
    };
    let stem = std::iter::once(stem.to_owned()).chain(numbered_stems(stem)).find(fits);
    let stem = stem.with_context(|| format!("{} has too many files of this name", shown(folder)))?;
    let mut count = 0;
    for (ending, bytes) in parts {
        let path = folder.join(format!("{stem}{ending}"));
        if !files::is_taken(&path) {
            atomic::write_with_folder(&path, bytes)?;
            count += 1;
        }
    }
    Ok((stem, count))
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
