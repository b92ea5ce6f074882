//! A set as one zip to send: its levels, a list of them, their authors' runs, and the music that is not the game's own.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use toml_edit::{ArrayOfTables, DocumentMut, Table, value};

use super::authorship::{self, Authorship};
use super::catalog::{Entry, MAX_ZIPPED_LEVELS, Set};
use super::{Folders, level_file};
use crate::audio;
use crate::base::names;
use crate::level::built_in::LIST_FILE;
use crate::level::limits::MAX_FILE_BYTES;
use crate::level::{list, portable};
use crate::platform::{atomic, files, zip};

/// It replaces the last zip of a set of this name. Returns its path.
pub fn save(set: &Set, folders: &Folders) -> anyhow::Result<PathBuf> {
    ensure!(set.entries.len() <= MAX_ZIPPED_LEVELS, "a zipped set has at most {MAX_ZIPPED_LEVELS} levels");
    let mut packer = Packer { folders, files: Vec::new(), songs: HashMap::new(), level_bytes: 0 };
    let mut list = DocumentMut::new();
    list["name"] = value(&set.name);
    let levels = set.entries.iter().map(|entry| packer.add_level(entry));
    list["level"] = levels.collect::<anyhow::Result<ArrayOfTables>>()?.into();
    packer.files.push((LIST_FILE.to_owned(), list.to_string().into_bytes()));
    ensure!(
        packer.level_bytes <= MAX_FILE_BYTES,
        "a zipped set has at most {} MB of levels",
        MAX_FILE_BYTES >> 20
    );

    let folder = level_file::safe_stem(&set.name);
    let files =
        Vec::from_iter(packer.files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    let bytes = zip::pack(&files)?;
    // One that no game would open is of no use.
    zip::Contents::unpack(&bytes)?;
    let path = folders.shared.join(format!("{folder}.zip"));
    atomic::write_with_folder(&path, &bytes)?;
    Ok(path)
}

struct Packer<'a> {
    folders: &'a Folders,
    files: Vec<(String, Vec<u8>)>,
    /// The name in the zip of each song's file, which several levels may play.
    songs: HashMap<PathBuf, String>,
    level_bytes: usize,
}

impl Packer<'_> {
    /// Returns its table in the list.
    fn add_level(&mut self, entry: &Entry) -> anyhow::Result<Table> {
        let level = entry.level.as_ref().map_err(|problem| anyhow!("{}: {problem}", entry.name))?;
        // The file goes as it is, with its comments, and under its name, which picks its tune.
        let (stem, bytes) = match &entry.path {
            Some(path) => (list::name_of(path), read(path)?),
            None => (entry.name.clone(), level.to_dat().into_bytes()),
        };
        self.level_bytes += bytes.len();
        let file = self.add("", &stem, "dat", bytes);
        if let Some(Authorship { run, .. }) = Authorship::find(self.folders, level, entry.path.as_deref()) {
            self.files
                .push((authorship::path_beside(Path::new(&file)).display().to_string(), run.to_bytes()));
        }

        let mut table = Table::new();
        let world = entry.list_world.map(|world| world.name().to_owned());
        let texts = [
            ("file", Some(file)),
            ("name", Some(entry.name.clone())),
            ("about", entry.about.clone()),
            ("music", self.add_song(entry)?),
            ("world", world),
        ];
        table.extend(texts.into_iter().filter_map(|(key, text)| Some((key, text?))));
        let list::ListedMedals { author, gold, silver, bronze } = entry.medals;
        let times = [("author", author), ("gold", gold), ("silver", silver), ("bronze", bronze)];
        table.extend(times.into_iter().filter_map(|(key, seconds)| Some((key, seconds?))));
        Ok(table)
    }

    /// Returns what the list is to call it.
    fn add_song(&mut self, entry: &Entry) -> anyhow::Result<Option<String>> {
        let music_folders = self.folders.music_folders();
        let song = audio::own_song_file(
            entry.path.as_deref(),
            entry.music.as_deref(),
            entry.list_folder.as_deref(),
            &music_folders,
        );
        let Some(song) = song else { return Ok(entry.music.clone()) };
        if !self.songs.contains_key(&song) {
            let extension = song.extension().unwrap_or_default().to_string_lossy();
            let name = self.add("music/", &list::name_of(&song), &extension, read(&song)?);
            self.songs.insert(song.clone(), name);
        }
        Ok(self.songs.get(&song).cloned())
    }

    /// Returns its name, which is numbered if another file has taken it.
    fn add(&mut self, folder: &str, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        let is_free = |name: &String| {
            !self.files.iter().any(|(taken, _)| portable::is_same_name(taken.as_ref(), name.as_ref()))
        };
        let mut names = level_file::numbered_stems(stem).map(|stem| format!("{folder}{stem}.{extension}"));
        let name = names.find(is_free).unwrap_or_default();
        self.files.push((name.clone(), bytes));
        name
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    files::read(path, zip::MAX_BYTES + 1).with_context(|| format!("cannot read {}", names::shown(path)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::catalog::open_set;
    use crate::store::testing::{Scratch, level, run};

    #[test]
    fn a_zip_holds_all_that_a_friend_needs_and_no_other_file() {
        let Scratch { folders, root } = &Scratch::new();
        let list = "name = 'Zoë: Cup'\nworld = 'storm'\n\
            [[level]]\nfile = 'a.dat'\nname = 'First'\nabout = 'Keep left.'\nmusic = 'tune'\ngold = 20.5\n\
            [[level]]\nfile = '../other/A.dat'\n\
            [[level]]\nfile = 'c.dat'\nmusic = '../../secret.txt'\n\
            [[level]]\nfile = 'd.dat'\nmusic = 'canyon.mid'\n";
        for (path, text) in [
            ("levels/cup/cup.toml", list),
            ("levels/cup/a.dat", &(level(1).to_dat() + "// Mine.")),
            ("levels/other/A.dat", &level(2).to_dat()),
            ("levels/other/A.MID", "beside"),
            ("levels/cup/c.dat", &level(3).to_dat()),
            ("levels/cup/d.dat", &level(4).to_dat()),
            ("music/tune.mid", "named"),
            ("secret.txt", "secret"),
        ] {
            atomic::write_with_folder(&root.path().join(path), text.as_bytes()).unwrap();
        }
        authorship::save_own(folders, &run(&level(2), 5)).unwrap();
        let set = open_set(&folders.levels.join("cup")).unwrap();
        let zip = save(&set, folders).unwrap();
        assert_eq!(zip, folders.shared.join("Zoë Cup.zip"));

        let Scratch { folders: friends, root: friends_root } = &Scratch::new();
        let sent = friends_root.path().join("sent.zip");
        fs::copy(zip, &sent).unwrap();
        let opened = open_set(&sent).unwrap();
        let facts =
            |entry: &Entry| (entry.name.clone(), entry.about.clone(), entry.medals, entry.level.clone());
        assert_eq!(opened.name, set.name);
        assert!(opened.entries.iter().map(facts).eq(set.entries.iter().map(facts)));
        let song = |entry: &Entry| {
            let Entry { path, music, list_folder, .. } = entry;
            let file = audio::own_song_file(path.as_deref(), music.as_deref(), list_folder.as_deref(), &[])?;
            String::from_utf8(read(&file).unwrap()).ok()
        };
        let songs = Vec::from_iter(opened.entries.iter().map(song));
        assert_eq!(songs, [Some("named".to_owned()), Some("beside".to_owned()), None, None]);
        assert_eq!(files::list(&sent.join("Zoë Cup/music")).unwrap().len(), 2);
        assert_eq!(opened.entries[3].music.as_deref(), Some("canyon.mid"));
        let author = Authorship::find(friends, &level(2), opened.entries[1].path.as_deref()).unwrap();
        assert_eq!((author.run.time, author.is_own), (run(&level(2), 5).time, false));
    }
}
