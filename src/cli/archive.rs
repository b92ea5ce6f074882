//! `export` and `import`: all that is the player's, as one zip.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use crate::base::names::shown;
use crate::platform::atomic;
use crate::store::progress::Progress;
use crate::store::settings::Settings;
use crate::store::{Folders, archive};
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE.zip")]
    pub archive: PathBuf,
}

pub fn export(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    atomic::write(&args.archive, &archive::export(folders)?)?;
    Ok(ExitCode::SUCCESS)
}

pub fn import(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let (before, problems) = Settings::load(&folders.settings_file);
    for problem in problems {
        log::warn!("{}", problem.render(shown(&folders.settings_file)));
    }
    let mut settings = before.clone();
    let mut progress = Progress::new(&folders.progress_file);
    let imported = archive::import(&args.archive, folders, &mut settings, &mut progress);
    let count = imported.with_context(|| shown(&args.archive))?;
    progress.save()?;
    settings.save(&folders.settings_file, &before)?;
    writeln!(io::stdout(), "{} added", counted(count, "file"))?;
    Ok(ExitCode::SUCCESS)
}
