//! Where each kind of file lives: in the platform's usual folders, or all under `--data-dir`.
//! A folder is made when something is first saved in it.

use std::path::{self, Path, PathBuf};

use anyhow::{Context, ensure};

use crate::platform::files;

#[derive(Clone, Debug)]
pub struct Folders {
    pub settings_file: PathBuf,
    pub records: PathBuf,
    pub replays: PathBuf,
    /// The runs that the player has made the author's.
    pub authors: PathBuf,
    /// The codes and zips that the player has made.
    pub shared: PathBuf,
    pub maze_scores: PathBuf,
    pub progress_file: PathBuf,
    /// The user's own levels.
    pub levels: PathBuf,
    /// The user's own maps for Hide'n Seek.
    pub maps: PathBuf,
    pub music: PathBuf,
    pub screenshots: PathBuf,
    /// The editor's unsaved work.
    pub recovery: PathBuf,
    /// The certificate to host with, and those of the servers that have been joined.
    pub network: PathBuf,
    /// Why the game last ended in an error, if it had no terminal to say so.
    pub error_log: PathBuf,
    /// Only what can be made again.
    pub cache: PathBuf,
}

impl Folders {
    pub fn new(data_dir: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(folder) = data_dir {
            let folder = path::absolute(folder).context("--data-dir needs a folder")?;
            let is_usable = !files::exists(&folder) || files::is_folder(&folder);
            ensure!(is_usable, "--data-dir {} is not a folder", folder.display());
            return Ok(Self::under(&folder, &folder, folder.join("cache")));
        }
        let user = files::user_folders("crazy-marbles")
            .context("name a folder for the game's files with --data-dir")?;
        Ok(Self::under(&user.config, &user.data, user.cache))
    }

    fn under(config: &Path, data: &Path, cache: PathBuf) -> Self {
        Self {
            settings_file: config.join("settings.toml"),
            records: data.join("records"),
            replays: data.join("replays"),
            authors: data.join("authors"),
            shared: data.join("shared"),
            maze_scores: data.join("maze-scores"),
            progress_file: data.join("progress.json"),
            levels: data.join("levels"),
            maps: data.join("maps"),
            music: data.join("music"),
            screenshots: data.join("screenshots"),
            recovery: data.join("recovery"),
            network: data.join("network"),
            error_log: data.join("error.log"),
            cache,
        }
    }

    /// Where levels are looked for: `levels/` in the working folder and beside the binary, then the user's own.
    pub fn level_folders(&self) -> Vec<PathBuf> {
        let shipped = [files::current_folder(), files::program_folder()].into_iter().flatten();
        shipped.map(|folder| folder.join("levels")).chain([self.levels.clone()]).collect()
    }

    /// Each `music/` is beside a `levels/`. The user's own comes first.
    #[cfg(feature = "client")]
    pub fn music_folders(&self) -> Vec<PathBuf> {
        self.level_folders().iter().rev().map(|levels| levels.with_file_name("music")).collect()
    }
}
