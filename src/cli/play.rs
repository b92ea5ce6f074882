//! With no command: opens the window, on the title screen
//! or ready to go on a level, a level list, a folder of levels or a replay.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::anyhow;
use glam::UVec2;

use super::{level_arg, values};
use crate::app;
use crate::screens::{Route, race};
use crate::store::Folders;
use crate::store::catalog::Catalog;
use crate::store::settings::WindowSize;

#[derive(clap::Args, Default, PartialEq)]
pub struct Args {
    /// A level (a .dat file, or 1 to 5), a level list, a folder of levels or a replay
    path: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct WindowArgs {
    /// The window's size, in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<UVec2>,
    /// Fill the screen
    #[arg(long)]
    fullscreen: bool,
    /// Start without sound
    #[arg(long)]
    mute: bool,
    /// Play the music on this SoundFont, in place of the game's own
    #[arg(long, value_name = "FILE.sf2")]
    soundfont: Option<PathBuf>,
}

pub fn run(args: Args, folders: Folders) -> anyhow::Result<ExitCode> {
    let mut first = None;
    if let Some(path) = &args.path {
        let route = match level_arg::built_in_index(path)? {
            Some(index) => {
                let entry = Catalog::scan(&folders.level_folders()).built_in.entries.swap_remove(index);
                race::Plan::level(entry).map(Route::Race)
            }
            None => Route::for_path(path),
        };
        first = Some(route.map_err(|refusal| anyhow!(refusal.problem.render(refusal.file)))?);
    }
    open_window(args.window, folders, first)
}

pub fn open_window(args: WindowArgs, folders: Folders, first: Option<Route>) -> anyhow::Result<ExitCode> {
    app::play(folders, first, |settings| {
        settings.muted |= args.mute;
        settings.soundfont = args.soundfont.or(settings.soundfont.take());
        settings.fullscreen = args.fullscreen || (settings.fullscreen && args.size.is_none());
        settings.window_size =
            args.size.map(|size| WindowSize { width: size.x, height: size.y }).or(settings.window_size);
    })?;
    Ok(ExitCode::SUCCESS)
}
