//! `edit`: opens the window on the level editor,
//! with a file, a copy of a built-in level or of a code's, or the example.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;

use super::window_flags::WindowFlags;
use super::{level_arg, play};
use crate::screens::Route;
use crate::session::first_level::FirstLevel;
use crate::store::Folders;

#[derive(clap::Args)]
pub struct Args {
    /// A .dat file, which need not exist yet, or 1 to 30 or a code for a copy of that level
    #[arg(value_name = "FILE.dat")]
    file: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowFlags,
}

pub fn run(args: Args, folders: Folders) -> anyhow::Result<ExitCode> {
    let first_level = match &args.file {
        None => FirstLevel::example(),
        Some(path) => match (level_arg::built_in(path)?, level_arg::code(path)?) {
            (Some(original), _) => FirstLevel::copy(&original.listed.name, &original.level),
            (None, Some(shared)) => FirstLevel::copy(&shared.name, &shared.level),
            (None, None) => {
                FirstLevel::file(path).map_err(|refusal| anyhow!(refusal.problem.render(refusal.file)))?
            }
        },
    };
    play::open_window(args.window, folders, Some(Route::Editor(first_level)))
}
