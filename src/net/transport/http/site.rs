//! The site's files, all read when the server starts. A request only looks its path up among them,
//! so no way of spelling one can reach the disk. Links and hidden files are left out.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use hyper::body::Bytes;
use hyper::header::HeaderValue;

use crate::base::names;
use crate::net::limits::{MAX_SITE_BYTES, MAX_SITE_FILES};
use crate::platform::files;

const INDEX: &str = "index.html";
/// `scripts/make-site` names a folder so, with a hash of its contents after it.
const HASHED_FOLDER: &str = "/game-";
const HASH_DIGITS: usize = 8;
/// It stands for that folder in the page's source, which is also in a folder called `web`.
const FOLDER_MARK: &str = "@FOLDER@";
/// Cargo keeps this file in its target folder.
#[cfg(feature = "client")]
const CARGOS_MARK: &str = ".rustc_info.json";
const HOW_TO_BUILD: &str = "scripts/web build writes the site to target/web";

pub struct Site {
    /// By their paths, which begin with a slash.
    files: HashMap<String, Arc<SiteFile>>,
}

pub struct SiteFile {
    pub bytes: Bytes,
    pub content_type: &'static str,
    /// Tells this version of it from others.
    pub tag: HeaderValue,
    /// Another version would have another path.
    pub never_changes: bool,
    gzipped: OnceLock<Option<Bytes>>,
}

impl Site {
    pub fn read(folder: &Path) -> anyhow::Result<Self> {
        let shown = names::shown(folder);
        ensure!(folder.is_dir(), "{shown} is not a folder: {HOW_TO_BUILD}");
        ensure!(
            folder.join(INDEX).symlink_metadata().is_ok_and(|found| found.is_file()),
            "{shown} has no file {INDEX}: {HOW_TO_BUILD}"
        );
        let read = |(path, file): (String, PathBuf)| {
            let bytes = fs::read(&file).with_context(|| cannot_read(&file))?;
            let file = SiteFile::new(&path, bytes)?;
            Ok((path, Arc::new(file)))
        };
        let site = Self { files: list(folder)?.into_iter().map(read).collect::<anyhow::Result<_>>()? };
        let is_source =
            site.find("/").is_some_and(|page| String::from_utf8_lossy(&page.bytes).contains(FOLDER_MARK));
        ensure!(!is_source, "{shown} has the page's source, and not the site: {HOW_TO_BUILD}");
        Ok(site)
    }

    /// The folder in which a release has the site, or in which a clone has built it.
    #[cfg(feature = "client")]
    pub fn beside_program() -> Option<PathBuf> {
        // On macOS the program may have been started through a link into its bundle.
        let program = std::env::current_exe().and_then(fs::canonicalize).ok()?;
        Self::near(program.parent()?)
    }

    #[cfg(feature = "client")]
    pub(super) fn near(program_folder: &Path) -> Option<PathBuf> {
        let above = program_folder.parent().unwrap_or(program_folder);
        let in_bundle = program_folder.ends_with("Contents/MacOS").then(|| above.join("Resources"));
        let in_cargos_target = above.join(CARGOS_MARK).exists().then(|| above.to_owned());
        let parents = [Some(program_folder.to_owned()), in_bundle, in_cargos_target];
        parents.into_iter().flatten().map(|parent| parent.join("web")).find(|site| site.join(INDEX).exists())
    }

    /// `path` is as a request has it.
    pub(super) fn find(&self, path: &str) -> Option<&Arc<SiteFile>> {
        let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
        self.files.get(&if path.ends_with('/') { format!("{path}{INDEX}") } else { path.into_owned() })
    }
}

impl SiteFile {
    fn new(path: &str, bytes: Vec<u8>) -> anyhow::Result<Self> {
        let hash = path.strip_prefix(HASHED_FOLDER).and_then(|rest| Some(rest.split_once('/')?.0));
        let is_hash = |hash: &str| hash.len() == HASH_DIGITS && hex::decode(hash).is_ok();
        Ok(Self {
            // Weak, since it stands for the gzipped bytes too.
            tag: format!("W/\"{:x}-{:08x}\"", bytes.len(), crc32fast::hash(&bytes)).try_into()?,
            bytes: bytes.into(),
            content_type: content_type(path),
            never_changes: hash.is_some_and(is_hash),
            gzipped: OnceLock::new(),
        })
    }

    /// `None` if that saves little. It is made once, on another thread, when it is first asked for.
    pub async fn gzipped(self: &Arc<Self>) -> Option<Bytes> {
        if let Some(made) = self.gzipped.get() {
            return made.clone();
        }
        let file = Arc::clone(self);
        let make = move || file.gzipped.get_or_init(|| gzip(&file.bytes)).clone();
        tokio::task::spawn_blocking(make).await.ok()?
    }
}

fn gzip(bytes: &[u8]) -> Option<Bytes> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).ok()?;
    let gzipped = encoder.finish().ok()?;
    (gzipped.len() < bytes.len() / 10 * 9).then(|| gzipped.into())
}

/// Each file's path in the site, and on the disk.
fn list(site: &Path) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    let mut bytes = 0;
    let mut folders = vec![(String::new(), site.to_owned())];
    while let Some((prefix, folder)) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| cannot_read(&folder))? {
            let entry = entry.with_context(|| cannot_read(&folder))?;
            let on_disk = entry.path();
            if files::is_hidden(&on_disk) {
                continue;
            }
            let path = format!("{prefix}/{}", entry.file_name().to_string_lossy());
            // This does not follow a link.
            let metadata = entry.metadata().with_context(|| cannot_read(&on_disk))?;
            if metadata.is_dir() {
                folders.push((path, on_disk));
            } else if metadata.is_file() {
                bytes += metadata.len();
                found.push((path, on_disk));
            } else {
                log::warn!("{} is not served, as it is a link or no plain file", names::shown(&on_disk));
            }
            ensure!(
                found.len() <= MAX_SITE_FILES && bytes <= MAX_SITE_BYTES,
                "{} is too large for a site, which has at most {MAX_SITE_FILES} files and {} MB",
                names::shown(site),
                MAX_SITE_BYTES >> 20
            );
        }
    }
    Ok(found)
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", names::shown(path))
}

fn content_type(path: &str) -> &'static str {
    match path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "wasm" => "application/wasm",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "svg" => "image/svg+xml",
        "ico" => "image/x-icon",
        "ttf" => "font/ttf",
        _ => "application/octet-stream",
    }
}
