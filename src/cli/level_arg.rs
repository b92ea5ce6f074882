//! The LEVEL argument that many commands take:
//! a `.dat` file, 1 to 5 for one of the five, 6 to 30 for a level of the Tour, or a share code.

use std::path::Path;

use anyhow::{Context, anyhow};

use crate::level::built_in::{self, BuiltIn};
use crate::level::{self, Level, list};
use crate::level_tools::warnings::playable;
use crate::store::catalog;
use crate::store::share::{self, Shared};

pub struct NamedLevel {
    pub name: String,
    pub level: Level,
}

/// Logs the file's warnings.
pub fn load(arg: &Path) -> anyhow::Result<NamedLevel> {
    if let Some(built_in) = built_in(arg)? {
        return Ok(NamedLevel { name: built_in.listed.name.clone(), level: Level::clone(&built_in.level) });
    }
    if let Some(shared) = code(arg)? {
        return Ok(NamedLevel { name: shared.name, level: Level::clone(&shared.level) });
    }
    let parsed =
        level::read(arg).and_then(playable).map_err(|problem| anyhow!(problem.render(arg.display())))?;
    for warning in &parsed.warnings {
        log::warn!("{}", warning.render(arg.display()));
    }
    Ok(NamedLevel {
        name: list::name_of(arg),
        level: parsed.level.with_default_world(catalog::world_listed_for(arg)),
    })
}

/// What the argument holds if it is a code, a link or a text file with a code. Logs its warning.
pub fn code(arg: &Path) -> anyhow::Result<Option<Shared>> {
    let opened = file(arg).and_then(share::open).transpose();
    let shared = opened.map_err(|refusal| anyhow!(refusal.problem.render(refusal.file)))?;
    if let Some(warning) = shared.as_ref().and_then(|shared| shared.warning) {
        log::warn!("{warning}");
    }
    Ok(shared)
}

/// The file that the argument names, unless it names a built-in level.
pub fn file(arg: &Path) -> Option<&Path> {
    matches!(built_in(arg), Ok(None)).then_some(arg)
}

/// The built-in level that the argument names; `None` when it names a file.
/// A file comes before a level of the Tour, but not before one of the five.
pub fn built_in(arg: &Path) -> anyhow::Result<Option<&'static BuiltIn>> {
    let Some(number) = number(arg) else { return Ok(None) };
    let is_of_the_five = (1..=built_in::levels().len()).contains(&number);
    if !is_of_the_five && arg.exists() {
        return Ok(None);
    }
    let found = number.checked_sub(1).and_then(|index| built_in::all().nth(index));
    let missing =
        || format!("there is no level {number}: name 1 to {}, or a .dat file", built_in::all().count());
    found.with_context(missing).map(Some)
}

fn number(arg: &Path) -> Option<usize> {
    arg.to_str()?.parse().ok()
}
