//! Holds the source to the layers of `docs/architecture.md`. Test code may use anything.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those before it.
const LAYERS: [&str; 18] = [
    "base",
    "platform",
    "level",
    "ground",
    "physics",
    "race",
    "party",
    "level_tools",
    "render",
    "audio",
    "store",
    "net",
    "ui",
    "view",
    "session",
    "screens",
    "app",
    "cli",
];
/// The first never uses the second, although the layers would allow it.
const KEPT_APART: [(&str, &str); 8] = [
    ("party", "race"),
    ("render", "race"),
    ("render", "party"),
    ("audio", "race"),
    ("audio", "party"),
    ("audio", "render"),
    ("store", "render"),
    ("net", "render"),
];
/// These must give the same results everywhere, so they have no part of the machine at all.
const SIMULATIONS: [&str; 4] = ["ground", "physics", "race", "party"];
/// These reach the machine only through `platform`.
const PORTABLE: [&str; 8] = ["level", "level_tools", "audio", "store", "ui", "view", "session", "screens"];
const THE_MACHINE: [&str; 18] = [
    "std::thread",
    "thread::Builder",
    "thread::spawn",
    "tempfile::",
    "notify::",
    "fs::",
    "std::fs",
    "env::",
    "SystemTime",
    "std::time::Instant",
    "time::{Duration, Instant",
    ".exists()",
    ".is_file()",
    ".is_dir()",
    "metadata()",
    ".canonicalize()",
    ".read_dir()",
    "RandomState",
];

struct SourceFile {
    path: PathBuf,
    module: String,
    /// Without its comments and tests.
    code: String,
}

fn is_test_code(path: &Path) -> bool {
    let name = path.file_stem().unwrap().to_str().unwrap();
    name.ends_with("tests") || ["testing", "trials", "protocol_1"].contains(&name)
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if is_test_code(path) {
        return Vec::new();
    }
    if path.is_file() {
        return Vec::from_iter(path.extension().is_some_and(|end| end == "rs").then(|| path.to_owned()));
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

fn sources() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let lines: Vec<&str> =
            before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let module = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap().to_owned();
        SourceFile { path, module, code: lines.join("\n") }
    };
    files_under(&root).into_iter().map(read).filter(|file| file.module != "main.rs").collect()
}

/// The word after each `prefix`. It is empty where a brace follows, which would hide the names in it.
fn words_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let is_outside_word = |each: char| !each.is_alphanumeric() && each != '_';
    code.split(prefix).skip(1).map(move |rest| rest.split(is_outside_word).next().unwrap())
}

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|&name| name == module)
        .unwrap_or_else(|| panic!("`crate::{module}` is in no layer"))
}

#[test]
fn a_module_uses_only_those_before_it() {
    let sources = sources();
    assert!(LAYERS.iter().all(|&module| sources.iter().any(|file| file.module == module)));
    let mut breaches = Vec::new();
    for file in &sources {
        for used in words_after(&file.code, "crate::") {
            if layer(used) > layer(&file.module) || KEPT_APART.contains(&(&file.module, used)) {
                breaches.push(format!("{} uses {used}", file.path.display()));
            }
        }
        let is_top = file.path.ends_with(Path::new(&file.module).join("mod.rs"));
        if is_top && file.code.contains("super::") {
            breaches.push(format!("{} reaches another module by `super`", file.path.display()));
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}

#[test]
fn threads_files_and_the_time_come_only_from_the_platform() {
    let mut breaches = Vec::new();
    for file in sources() {
        let is_simulation = SIMULATIONS.contains(&&*file.module);
        if is_simulation && file.code.contains("crate::platform") {
            breaches.push(format!("{} uses the platform", file.path.display()));
        }
        if is_simulation || PORTABLE.contains(&&*file.module) {
            let found = THE_MACHINE.iter().filter(|word| file.code.contains(**word));
            breaches.extend(found.map(|word| format!("{} has {word}", file.path.display())));
        }
    }
    assert!(breaches.is_empty(), "{breaches:#?}");
}
