//! Magic Maze's high scores. Each is a file of its own and none is ever deleted,
//! so two copies of the game never write the same file, and damage to one costs one score.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};

use super::Versioned;
use crate::base::names;
use crate::base::problem::printable;
use crate::party::maze::Options;
use crate::platform::{atomic, clock, files};

const VERSION: u32 = 1;
const MAX_BYTES: usize = 64 << 10;

/// This is the format and never changes; a new format gets a new type beside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    version: u32,
    pub player: String,
    pub treasures: u32,
    pub time_ms: u32,
    pub board: u8,
    more_corners: bool,
    ban_repeats: bool,
    pub saved_at_ms: u64,
    #[serde(skip)]
    path: PathBuf,
}

impl Score {
    /// It is not on disk until it is saved.
    pub fn new(folder: &Path, player: &str, treasures: u32, played: Duration, options: Options) -> Self {
        let saved_at_ms = clock::now_unix().as_millis() as u64;
        Self {
            version: VERSION,
            player: names::player(player),
            treasures,
            time_ms: played.as_millis().try_into().unwrap_or(u32::MAX),
            board: options.size as u8,
            more_corners: options.more_corners,
            ban_repeats: options.bans_repeats,
            saved_at_ms,
            path: folder.join(format!("{saved_at_ms}-{:016x}.json", clock::fresh_seed())),
        }
    }

    /// Treasures × 1000 / seconds played.
    pub fn points(&self) -> f64 {
        f64::from(self.treasures) * 1e6 / f64::from(self.time_ms.max(1000))
    }

    /// Saving it again, under another name, replaces it.
    pub fn save(&self) -> anyhow::Result<()> {
        atomic::write_with_folder(&self.path, (serde_json::to_string_pretty(self)? + "\n").as_bytes())
    }
}

#[derive(Default)]
pub struct ScoreTable {
    /// Best first, and of two that are equal the earlier.
    pub scores: Vec<Score>,
    /// Files that were damaged, unreadable or too new, for the player to be told.
    pub notices: Vec<String>,
}

impl ScoreTable {
    pub fn read(folder: &Path) -> Self {
        let mut table = Self::default();
        let listed = files::list(folder).inspect_err(|error| {
            if error.kind() != ErrorKind::NotFound {
                table.notices.push(format!("The scores in {} cannot be read: {error}", names::shown(folder)));
            }
        });
        let paths = listed.unwrap_or_default().into_iter();
        for path in
            paths.filter(|path| files::is_file(path) && path.extension().is_some_and(|kind| kind == "json"))
        {
            match read(&path) {
                Ok(score) => table.scores.push(score),
                Err(error) => table.notices.push(format!("The score in {} {error:#}", names::shown(&path))),
            }
        }
        // The bits of numbers that are not negative are in the numbers' own order.
        table.scores.sort_by_cached_key(|score| {
            (Reverse(score.points().to_bits()), score.saved_at_ms, score.path.clone())
        });
        table
    }
}

fn read(path: &Path) -> anyhow::Result<Score> {
    let bytes = files::read(path, MAX_BYTES).context("cannot be read")?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if serde_json::from_slice(text).is_ok_and(|Versioned { version }| version > VERSION) {
        bail!("is from a newer Crazy Marbles, and was left alone");
    }
    match serde_json::from_slice::<Score>(text) {
        Ok(score) => Ok(Score { player: names::player(&score.player), path: path.to_owned(), ..score }),
        Err(error) => {
            let aside = atomic::set_aside(path).context("is damaged")?;
            bail!("is damaged ({}), and was kept as {}", printable(&error.to_string()), names::shown(&aside))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::testing::Scratch;

    #[test]
    fn scores_are_ranked_by_pace_and_a_new_name_replaces_the_old() {
        let scratch = Scratch::new();
        let folder = &scratch.folders.maze_scores;
        let mut scores =
            [("Slow", 10, 500), ("Lost", 4, 100), ("None", 0, 0)].map(|(name, treasures, seconds)| {
                Score::new(folder, name, treasures, Duration::from_secs(seconds), Options::default())
            });
        scores.iter().for_each(|score| score.save().unwrap());
        scores[1].player = "Quick".into();
        scores[1].save().unwrap();
        let table = ScoreTable::read(folder);
        let rows: Vec<_> = table.scores.iter().map(|score| (score.player.as_str(), score.points())).collect();
        assert_eq!(rows, [("Quick", 40.0), ("Slow", 20.0), ("None", 0.0)]);
    }

    #[test]
    fn the_first_format_opens_and_what_does_not_is_kept() {
        let scratch = Scratch::new();
        let folder = scratch.root.path();
        let sample = include_str!("../../tests/samples/stored/v1/maze-scores/sample.json");
        fs::write(folder.join("old.json"), sample).unwrap();
        fs::write(folder.join("cut.json"), &sample[..40]).unwrap();
        fs::write(folder.join("new.json"), r#"{"version": 2}"#).unwrap();

        let ScoreTable { scores, mut notices } = ScoreTable::read(folder);
        assert!(matches!(&scores[..], [score] if score.player == "Zoë" && score.points() == 28.0));
        notices.sort();
        assert!(notices[0].ends_with(".damaged") && notices[1].contains("newer"), "{notices:?}");
        assert!(folder.join("new.json").exists() && !folder.join("cut.json").exists());
    }
}
