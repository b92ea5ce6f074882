//! Lists the Tour's files for embedding, marks a build for browsers,
//! and puts the icon, the version and the manifest into the Windows program.

use std::path::Path;
use std::{env, fs, io};

/// The folders in `levels/`, in the order of the Tour.
const CUPS: &[&str] = &["gravity", "control", "surface", "motion", "grand"];
const ICON: &str = "assets/icon.ico";
const MANIFEST: &str = "assets/crazy-marbles.manifest";

fn main() -> io::Result<()> {
    list_cups()?;
    mark_web();
    add_windows_resources();
    Ok(())
}

fn mark_web() {
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-cfg=web");
        // The shader translator recurses deeply.
        println!("cargo::rustc-link-arg=-zstack-size={}", 8 << 20);
    }
}

/// Writes the table that `src/level/tour.rs` includes.
fn list_cups() -> io::Result<()> {
    let mut table = String::from("&[\n");
    for cup in CUPS {
        println!("cargo::rerun-if-changed=levels/{cup}");
        table += &format!("({cup:?}, &[\n");
        for path in files_of(cup)? {
            let whole = format!("/levels/{cup}/{path}");
            table +=
                &format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {whole:?}))),\n");
        }
        table += "]),\n";
    }
    table += "]\n";
    let out = env::var_os("OUT_DIR").expect("cargo sets it");
    fs::write(Path::new(&out).join("cups.rs"), table)
}

/// Its list, its levels and their demonstrations, as paths within its folder.
fn files_of(cup: &str) -> io::Result<Vec<String>> {
    let folder = Path::new("levels").join(cup);
    let mut paths = vec!["cup.toml".to_owned()];
    paths.extend(names_in(&folder, ".dat")?);
    paths.extend(names_in(&folder.join("demo"), ".txt")?.iter().map(|name| format!("demo/{name}")));
    Ok(paths)
}

/// In order, and without the hidden files that editors leave about.
fn names_in(folder: &Path, ending: &str) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.retain(|name| name.ends_with(ending) && !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn add_windows_resources() {
    println!("cargo::rerun-if-changed={ICON}");
    println!("cargo::rerun-if-changed={MANIFEST}");
    if !env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon(ICON).set("ProductName", "Crazy Marbles").set("FileDescription", "Crazy Marbles");
    // A server with no window needs its console, however it is started.
    if env::var_os("CARGO_FEATURE_CLIENT").is_some() {
        resources.set_manifest_file(MANIFEST);
    }
    // The game plays without them, and a check from another system has no resource compiler.
    if let Err(error) = resources.compile() {
        println!(
            "cargo::warning=the program gets no icon or manifest: the resource compiler failed ({error})"
        );
    }
}
