//! What a player has done that no record shows: cups won against rivals, daily levels finished, and hints seen.
//! Nothing is ever taken out, so a save adds to whatever another copy of the game has written.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::ContentKey;
use super::Versioned;
use crate::base::names::shown;
use crate::base::problem::printable;
use crate::platform::lock::FileLock;
use crate::platform::{atomic, clock, files};
use crate::race::rival::Strength;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 4 << 20;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// Counted in UTC from the first of January 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u64);

impl Day {
    pub fn today() -> Self {
        Self::at(clock::now_unix())
    }

    pub fn at(since_1970: Duration) -> Self {
        Self(since_1970.as_secs() / SECONDS_A_DAY)
    }

    /// When it begins, as the time since 1970.
    pub fn start(self) -> Duration {
        Duration::from_secs(self.0 * SECONDS_A_DAY)
    }
}

/// This is the format and never changes; a new format gets a new type beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct StoredProgress {
    version: u32,
    explained: BTreeSet<String>,
    days: BTreeSet<Day>,
    /// For each set's key, the names of the strengths that were beaten.
    cup_wins: BTreeMap<String, BTreeSet<String>>,
}

impl Default for StoredProgress {
    fn default() -> Self {
        Self {
            version: VERSION,
            explained: BTreeSet::new(),
            days: BTreeSet::new(),
            cup_wins: BTreeMap::new(),
        }
    }
}

impl StoredProgress {
    fn add(&mut self, other: Self) {
        self.explained.extend(other.explained);
        self.days.extend(other.days);
        for (cup, strengths) in other.cup_wins {
            self.cup_wins.entry(cup).or_default().extend(strengths);
        }
    }
}

pub struct Progress {
    path: PathBuf,
    stored: StoredProgress,
    has_news: bool,
}

impl Progress {
    /// It holds nothing until it is loaded.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), stored: StoredProgress::default(), has_news: false }
    }

    /// Adds what the file holds. A damaged one is set aside.
    pub fn load(&mut self) -> anyhow::Result<()> {
        let stored = read(&self.path).with_context(|| format!("the progress in {}", shown(&self.path)))?;
        self.stored.add(stored);
        Ok(())
    }

    /// Adds what another computer's file holds.
    pub fn add_file(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        let json = json_of(bytes)?;
        self.stored
            .add(serde_json::from_slice(json).map_err(|error| anyhow!(printable(&error.to_string())))?);
        self.has_news = true;
        Ok(())
    }

    /// Does nothing unless there is something new. What a save that fails leaves out goes with the next.
    pub fn save(&mut self) -> anyhow::Result<()> {
        if !std::mem::take(&mut self.has_news) {
            return Ok(());
        }
        if let Some(folder) = self.path.parent() {
            files::make_folder(folder)?;
        }
        let _lock = FileLock::wait_for(&self.path.with_file_name(".progress.lock"))?;
        let loaded = self.load();
        // A file that was set aside is no longer in the way.
        if loaded.is_ok() || !files::exists(&self.path) {
            atomic::write(&self.path, (serde_json::to_string_pretty(&self.stored)? + "\n").as_bytes())?;
        }
        loaded
    }

    /// Whether the hint for an element, such as `ice`, has been shown.
    pub fn is_explained(&self, element: &str) -> bool {
        self.stored.explained.contains(element)
    }

    pub fn add_explained(&mut self, element: &str) {
        self.has_news |= self.stored.explained.insert(element.to_owned());
    }

    /// Whether that day's level was finished.
    pub fn has_day(&self, day: Day) -> bool {
        self.stored.days.contains(&day)
    }

    pub fn add_day(&mut self, day: Day) {
        self.has_news |= self.stored.days.insert(day);
    }

    /// How many days' levels were finished in a row, up to today's or, while that is still open, yesterday's.
    pub fn streak(&self, today: Day) -> usize {
        let mut days = (0..=today.0).rev().map(Day).peekable();
        days.next_if(|&today| !self.has_day(today));
        days.take_while(|&day| self.has_day(day)).count()
    }

    /// `cup` is the key of a set.
    pub fn strongest_beaten(&self, cup: ContentKey) -> Option<Strength> {
        Strength::ALL.into_iter().rfind(|&strength| self.has_won(cup, strength))
    }

    pub fn has_won(&self, cup: ContentKey, strength: Strength) -> bool {
        self.stored.cup_wins.get(&cup.to_string()).is_some_and(|beaten| beaten.contains(word_for(strength)))
    }

    pub fn add_win(&mut self, cup: ContentKey, strength: Strength) {
        let beaten = self.stored.cup_wins.entry(cup.to_string()).or_default();
        self.has_news |= beaten.insert(word_for(strength).to_owned());
    }
}

/// Apart from the names on the screen, which may change.
fn word_for(strength: Strength) -> &'static str {
    match strength {
        Strength::Novice => "novice",
        Strength::Skilled => "skilled",
        Strength::Expert => "expert",
    }
}

fn json_of(bytes: &[u8]) -> anyhow::Result<&[u8]> {
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if serde_json::from_slice(json).is_ok_and(|Versioned { version }| version > VERSION) {
        bail!("it is from a newer Crazy Marbles, and was left alone");
    }
    Ok(json)
}

fn read(path: &Path) -> anyhow::Result<StoredProgress> {
    let bytes = match files::read(path, MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(StoredProgress::default()),
        bytes => bytes.context("it cannot be read")?,
    };
    serde_json::from_slice(json_of(&bytes)?).or_else(|error| {
        let aside = atomic::set_aside(path).context("it is damaged")?;
        bail!("it is damaged ({}), and was kept as {}", printable(&error.to_string()), shown(&aside))
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::testing::{Scratch, level};

    const SAMPLE: &str = include_str!("../../tests/samples/stored/v1/progress.json");

    fn loaded(path: &Path) -> Progress {
        let mut progress = Progress::new(path);
        progress.load().unwrap();
        progress
    }

    #[test]
    fn two_copies_of_the_game_add_to_each_other() {
        let Scratch { folders, .. } = &Scratch::new();
        let cup = ContentKey::of_set([&*level(1)]);
        let mut one = loaded(&folders.progress_file);
        let mut other = loaded(&folders.progress_file);
        one.add_explained("ice");
        one.add_win(cup, Strength::Novice);
        other.add_day(Day(7));
        other.add_win(cup, Strength::Expert);
        one.save().unwrap();
        other.save().unwrap();

        let both = loaded(&folders.progress_file);
        assert!(both.is_explained("ice") && !both.is_explained("sand") && both.has_day(Day(7)));
        assert_eq!(Strength::ALL.map(|strength| both.has_won(cup, strength)), [true, false, true]);
    }

    #[test]
    fn a_streak_lasts_until_a_whole_day_is_missed() {
        let mut progress = Progress::new(Path::new("unused"));
        [0, 3, 4, 5].into_iter().for_each(|day| progress.add_day(Day(day)));
        assert_eq!([0, 2, 4, 5, 6, 7].map(|today| progress.streak(Day(today))), [1, 0, 2, 3, 3, 0]);
    }

    #[test]
    fn the_first_format_opens() {
        let Scratch { folders, .. } = &Scratch::new();
        fs::write(&folders.progress_file, SAMPLE).unwrap();
        let progress = loaded(&folders.progress_file);
        assert_eq!(progress.streak(Day::at(Duration::from_secs(1_798_171_298))), 2);
        assert!(progress.is_explained("ring"));
        assert_eq!(serde_json::to_string_pretty(&progress.stored).unwrap() + "\n", SAMPLE);
    }

    #[test]
    fn a_damaged_file_is_kept_and_a_newer_one_is_left_alone() {
        for (text, words) in [(&SAMPLE[..40], ".damaged"), (r#"{"version": 2}"#, "newer")] {
            let Scratch { folders, root } = &Scratch::new();
            fs::write(&folders.progress_file, text).unwrap();
            let mut progress = Progress::new(&folders.progress_file);
            progress.add_day(Day(7));
            let error = format!("{:#}", progress.save().unwrap_err());
            assert!(error.contains(words), "{error}");
            assert!(files::entries(root.path()).any(|path| fs::read_to_string(path).unwrap() == text));
            let is_saved = Progress::new(&folders.progress_file).load().is_ok();
            assert_eq!(is_saved, words == ".damaged");
        }
    }
}
