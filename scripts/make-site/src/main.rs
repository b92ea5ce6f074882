//! Usage: make-site MODULE.wasm BINDINGS SITE, from the project's top folder. It replaces the last two folders.
//! All but the page goes into a folder that is named by its contents, so no cache can mix two versions.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, bail};
use wasm_bindgen_cli_support::Bindgen;

const MODULE: &str = "game_bg.wasm";
const TOP_FILES: [&str; 3] = ["index.html", "manifest.webmanifest", "service-worker.js"];

fn main() -> anyhow::Result<()> {
    let [module, bindings, site] = &Vec::from_iter(env::args_os().skip(1).map(PathBuf::from))[..] else {
        bail!("usage: make-site MODULE.wasm BINDINGS SITE");
    };
    clear(bindings)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("game").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(bindings)?;

    let mut paths = vec![bindings.join("game.js"), bindings.join(MODULE), "assets/icon.png".into()];
    paths.push("assets/marble.ttf".into());
    for entry in fs::read_dir("web/game")? {
        paths.push(entry?.path());
    }
    let game = read_all(paths)?;
    let top = read_all(TOP_FILES.map(|name| Path::new("web").join(name)))?;
    let mut hasher = DefaultHasher::new();
    (&game, &top).hash(&mut hasher);
    let folder = format!("game-{:08x}", hasher.finish() >> 32);

    clear(site)?;
    fs::create_dir_all(site.join(&folder))?;
    for (name, bytes) in &game {
        fs::write(site.join(&folder).join(name), bytes)?;
    }
    let names = Vec::from_iter(game.keys().map(String::as_str)).join(" ");
    for (name, bytes) in top {
        let text = String::from_utf8(bytes)?.replace("@FOLDER@", &folder).replace("@FILES@", &names);
        fs::write(site.join(name), text.replace("@MODULE_BYTES@", &game[MODULE].len().to_string()))?;
    }
    Ok(())
}

fn clear(folder: &Path) -> anyhow::Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder).with_context(|| format!("cannot clear {}", folder.display()))?;
    }
    Ok(())
}

/// By their names.
fn read_all(paths: impl IntoIterator<Item = PathBuf>) -> anyhow::Result<BTreeMap<String, Vec<u8>>> {
    let read = |path: PathBuf| {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok((path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes))
    };
    paths.into_iter().map(read).collect()
}
