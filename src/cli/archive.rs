//! `export` and `import`: all that is the player's, as one zip.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;

use super::{outputs, stored_settings};
use crate::base::names::shown;
use crate::platform::atomic;
use crate::store::progress::Progress;
use crate::store::{Folders, archive};
use crate::ui::counted;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "FILE.zip")]
    pub archive: PathBuf,
}

pub fn export(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let packed = archive::files_to_export(folders)?;
    let inputs = Vec::from_iter(packed.iter().map(|(_, path)| Some(path.as_path())));
    outputs::check(&inputs, &[("the archive", Some(&args.archive))])?;
    atomic::write(&args.archive, &archive::export(folders)?)?;
    Ok(ExitCode::SUCCESS)
}

pub fn import(args: &Args, folders: &Folders) -> anyhow::Result<ExitCode> {
    let before = stored_settings::load(folders);
    let mut settings = before.clone();
    let mut progress = Progress::new(&folders.progress_file);
    let imported = archive::import(&args.archive, folders, &mut settings, &mut progress);
    let count = imported.with_context(|| shown(&args.archive))?;
    progress.save()?;
    settings.save(&folders.settings_file, &before)?;
    writeln!(io::stdout(), "{} added", counted(count, "file"))?;
    Ok(ExitCode::SUCCESS)
}
