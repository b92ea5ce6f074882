//! With no command: opens the window, on the title screen
//! or ready to go on a level, a level list, a folder or a zip of levels, a replay or a code.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;

use super::window_flags::WindowFlags;
use super::{archive, level_arg};
use crate::app;
use crate::level::built_in::{self, BuiltIn};
use crate::screens::Route;
use crate::session::race_plan::RacePlan;
use crate::store::Folders;
use crate::store::catalog::{Catalog, Entry};

#[derive(clap::Args)]
pub struct Args {
    /// A level (a .dat file, or 1 to 30), a level list, a folder or a zip of levels, a replay, or a code
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowFlags,
}

pub fn run(args: Args, folders: Folders) -> anyhow::Result<ExitCode> {
    let mut first = None;
    if let Some(archive) = args.path.clone().filter(|path| crate::store::archive::is_archive(path)) {
        archive::import(&archive::Args { archive }, &folders)?;
    } else if let Some(path) = &args.path {
        let route = match level_arg::built_in(path)? {
            Some(built_in) => RacePlan::level(entry_for(built_in, &folders)).map(Route::Race),
            None => Route::for_path(path),
        };
        first = Some(route.map_err(|refusal| anyhow!(refusal.problem.render(refusal.file)))?);
    }
    open_window(args.window, folders, first)
}

/// A file may have replaced one of the five.
fn entry_for(wanted: &BuiltIn, folders: &Folders) -> Entry {
    match built_in::levels().iter().position(|each| each.listed == wanted.listed) {
        Some(index) => Catalog::scan(&folders.level_folders()).built_in.entries.swap_remove(index),
        None => Entry::embedded(wanted),
    }
}

pub fn open_window(flags: WindowFlags, folders: Folders, first: Option<Route>) -> anyhow::Result<ExitCode> {
    app::play(folders, first, |settings| flags.apply(settings))?;
    Ok(ExitCode::SUCCESS)
}
