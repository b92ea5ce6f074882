//! `check`: reads level files and says what is wrong or doubtful in each.
//! One bad file does not stop the others from being checked.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::{Value, json};

use super::level_arg;
use crate::base::names::shown;
use crate::base::problem::{Problem, RefusedFile};
use crate::level::{self, Extra, Parsed};
use crate::level_tools::warnings::review;
use crate::store::catalog::{self, Set};
use crate::store::share::{self, Shared};

#[derive(clap::Args)]
pub struct Args {
    /// .dat files, level lists, folders or zips of levels, codes, or 1 to 30 for built-in levels
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for (path, from_list) in args.paths.iter().flat_map(|path| files_of(path)) {
        let code = share::open(&path);
        let name = if code.is_some() { share::label(&path) } else { shown(&path) };
        let outcome = from_list.and_then(|list_warnings| {
            let mut parsed = code.map_or_else(|| read(&path), read_code).and_then(review)?;
            parsed.warnings.extend(list_warnings);
            Ok(parsed)
        });
        if args.json {
            writeln!(io::stdout(), "{}", to_json(&path, &outcome))?;
        } else {
            describe(&name, &outcome)?;
        }
        if outcome.is_err() {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// A file comes before any built-in level of that number.
fn read(path: &Path) -> Result<Parsed, Problem> {
    match level_arg::built_in(path) {
        Ok(Some(built_in)) if !path.exists() => level::parse(built_in.dat.as_bytes()),
        _ => level::read(path),
    }
}

/// Its warnings quote the file that keeping it would write.
fn read_code(opened: Result<Shared, RefusedFile>) -> Result<Parsed, Problem> {
    level::parse(opened.map_err(|refusal| refusal.problem)?.level.to_dat().as_bytes())
}

/// The level files that a path stands for, each with its list's warnings;
/// or the path itself, with the reason why it stands for none.
fn files_of(path: &Path) -> Vec<(PathBuf, Result<Vec<Problem>, Problem>)> {
    match catalog::open_set(path) {
        None => vec![(path.to_owned(), Ok(Vec::new()))],
        Some(Set { path: Some(list), problem: Some(problem), .. }) => vec![(list, Err(problem))],
        Some(set) => {
            set.entries.into_iter().filter_map(|entry| Some((entry.path?, Ok(entry.list_warnings)))).collect()
        }
    }
}

fn describe(name: &str, outcome: &Result<Parsed, Problem>) -> io::Result<()> {
    match outcome {
        Ok(Parsed { level, warnings, .. }) => {
            for warning in warnings {
                writeln!(io::stderr(), "warning: {}\n", warning.render(name))?;
            }
            let bumps = level.bumps.len();
            let extras =
                if level.is_plain() { String::new() } else { format!(", extras: {}", level.extras.len()) };
            writeln!(io::stdout(), "{name}: ok (bumps: {bumps}{extras}, warnings: {})", warnings.len())
        }
        Err(problem) => {
            writeln!(io::stderr(), "error: {}\n", problem.render(name))?;
            writeln!(io::stdout(), "{name}: refused")
        }
    }
}

fn to_json(path: &Path, outcome: &Result<Parsed, Problem>) -> Value {
    let said =
        |problem: &Problem| json!({"line": problem.line(), "message": problem.message, "help": problem.help});
    let extra = |extra: &Extra| json!({"kind": extra.kind().word(), "values": extra.values()});
    let path = path.to_string_lossy();
    match outcome {
        Ok(Parsed { level, warnings, .. }) => json!({
            "path": path,
            "colors": [level.even.0, level.odd.0, level.marble.0],
            "bumps": Vec::from_iter(level.bumps.iter().map(|bump| [bump.x, bump.y, bump.radius, bump.height])),
            "extras": Vec::from_iter(level.extras.iter().map(extra)),
            "warnings": Vec::from_iter(warnings.iter().map(said)),
            "error": null,
        }),
        Err(problem) => {
            json!({"path": path, "colors": [], "bumps": [], "extras": [], "warnings": [], "error": said(problem)})
        }
    }
}
