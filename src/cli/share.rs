//! `share`: prints the code of a level or of a replay, on one line.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::{level_arg, stored_settings};
use crate::base::names::shown;
use crate::store::authorship::Authorship;
use crate::store::replay::{self, Replay};
use crate::store::share::{CHAT_CHARS, Shared};
use crate::store::{Folders, catalog};

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, 1 to 30 for a built-in level, a .replay file, or a code
    #[arg(value_name = "LEVEL|FILE.replay")]
    what: PathBuf,
}

pub fn run(args: Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let mut shared = read(&args.what)?;
    if let Some(authorship) = Authorship::find(folders, &shared.level, level_arg::file(&args.what)) {
        shared.author_run = Some(authorship.run);
    }
    let settings = stored_settings::load(folders);
    let code = shared.to_text(settings.site.as_ref());
    if code.len() > CHAT_CHARS {
        log::warn!(
            "at {} characters this code is too long for some chats, so send it as a text file",
            code.len()
        );
    }
    writeln!(io::stdout(), "{code}")?;
    Ok(ExitCode::SUCCESS)
}

fn read(arg: &Path) -> anyhow::Result<Shared> {
    if let Some(shared) = level_arg::code(arg)? {
        return Ok(shared);
    }
    if replay::is_replay_file(arg) {
        let run = Replay::read_verified(arg).with_context(|| shown(arg))?;
        return Ok(Shared::of_run(Arc::new(run)));
    }
    let is_set = level_arg::file(arg).and_then(catalog::open_set).is_some();
    ensure!(
        !is_set,
        "a code holds one level: name one of this set's, or save the set as a zip from the level menu"
    );
    let loaded = level_arg::load(arg)?;
    Ok(Shared::of_level(&loaded.name, Arc::new(loaded.level)))
}
