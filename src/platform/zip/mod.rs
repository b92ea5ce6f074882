//! Zip files, which [`super::files`] shows as folders that can only be read.
//! One is unpacked in memory, within limits, so nothing in it is ever written to the disk.

mod names;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipFileHeaderRecord, ZipSliceArchive};

use super::disk;
use names::StoredName;

/// Of the file, and of all that is in it once unpacked.
pub const MAX_BYTES: usize = 32 << 20;
pub const MAX_ENTRIES: usize = 2000;

#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: usize,
    pub entries: usize,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ZipError {
    #[error("the zip cannot be read: {0}")]
    Unreadable(String),
    #[error("this is not a zip file")]
    NotAZip,
    #[error("this zip is cut short")]
    CutShort,
    #[error("this zip is damaged")]
    Damaged,
    #[error("this zip is over the limit of {} MB, packed or unpacked", .0 >> 20)]
    TooLarge(usize),
    #[error("this zip is over the limit of {0} files and folders")]
    TooMany(usize),
    #[error("this zip is locked with a password")]
    Encrypted,
    #[error("this zip is packed by a method other than Deflate")]
    OtherMethod,
    #[error("a name in this zip leads out of it: {0}")]
    Escapes(String),
    #[error("a name in this zip is too long")]
    LongName,
}

/// The files of a zip, by their paths inside it.
#[derive(Debug)]
pub struct Contents(pub BTreeMap<PathBuf, Vec<u8>>);

/// A path that leads into a zip, or names the zip itself.
pub(super) struct Place<'a> {
    pub zip: &'a Path,
    /// Without `.` and `..`; empty for the zip itself.
    pub inside: PathBuf,
}

/// A set is read file by file, so the last zip is kept for as long as its file stays the same.
struct LastOpened {
    version: (PathBuf, u64, Option<Duration>),
    contents: Result<Arc<Contents>, ZipError>,
}

pub fn is_zip_name(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

impl<'a> Place<'a> {
    pub fn of(path: &'a Path) -> Option<Self> {
        let zip = path.ancestors().find(|above| is_zip_name(above) && disk::is_file(above))?;
        let mut inside = PathBuf::new();
        for component in path.strip_prefix(zip).ok()?.components() {
            match component {
                Component::Normal(name) => inside.push(name),
                Component::ParentDir if !inside.pop() => return None,
                _ => {}
            }
        }
        Some(Self { zip, inside })
    }

    pub fn is_file(&self) -> bool {
        open(self.zip).is_ok_and(|contents| contents.0.contains_key(&self.inside))
    }

    /// A zip that is refused is still a folder, and [`Self::list`] says why.
    pub fn is_folder(&self) -> bool {
        self.inside.as_os_str().is_empty()
            || open(self.zip).is_ok_and(|contents| contents.names_in(&self.inside).next().is_some())
    }

    pub fn read(&self, most: usize) -> io::Result<Vec<u8>> {
        let contents = open(self.zip).map_err(io::Error::other)?;
        let bytes = contents.0.get(&self.inside).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..most.min(bytes.len())].to_vec())
    }

    /// The names alone.
    pub fn list(&self) -> io::Result<Vec<PathBuf>> {
        let contents = open(self.zip).map_err(io::Error::other)?;
        let mut names = Vec::from_iter(contents.names_in(&self.inside));
        names.dedup();
        Ok(names.into_iter().map(Path::to_owned).collect())
    }
}

fn open(zip: &Path) -> Result<Arc<Contents>, ZipError> {
    static LAST: Mutex<Option<LastOpened>> = Mutex::new(None);
    let unreadable = |error: io::Error| ZipError::Unreadable(error.to_string());
    let length = disk::length(zip).map_err(unreadable)?;
    let version = (zip.to_owned(), length, disk::modified(zip));
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(last) = last.as_ref().filter(|last| last.version == version) {
        return last.contents.clone();
    }
    if length > MAX_BYTES as u64 {
        return Err(ZipError::TooLarge(MAX_BYTES));
    }
    let bytes = disk::read(zip, MAX_BYTES).map_err(unreadable)?;
    let contents = Contents::unpack(&bytes).map(Arc::new);
    *last = Some(LastOpened { version, contents: contents.clone() });
    contents
}

impl Contents {
    pub fn unpack(bytes: &[u8]) -> Result<Self, ZipError> {
        Self::unpack_within(bytes, Limits { bytes: MAX_BYTES, entries: MAX_ENTRIES })
    }

    /// Links are left out.
    pub fn unpack_within(bytes: &[u8], limits: Limits) -> Result<Self, ZipError> {
        let without_end = if bytes.starts_with(b"PK") { ZipError::CutShort } else { ZipError::NotAZip };
        let archive = ZipArchive::from_slice(bytes).map_err(|_| without_end)?;
        let records = archive.entries().take(limits.entries + 1).collect::<Result<Vec<_>, _>>();
        let records = records.map_err(|_| ZipError::Damaged)?;
        if records.len() > limits.entries {
            return Err(ZipError::TooMany(limits.entries));
        }
        if (records.len() as u64) < archive.entries_hint() {
            return Err(ZipError::Damaged);
        }
        // Entries may share their data, so the packed sizes are bounded too.
        let size =
            |record: &ZipFileHeaderRecord| record.uncompressed_size_hint().max(record.compressed_size_hint());
        if records.iter().map(size).fold(0, u64::saturating_add) > limits.bytes as u64 {
            return Err(ZipError::TooLarge(limits.bytes));
        }
        let mut files = Vec::new();
        for record in records.iter().filter(|record| !record.mode().is_symlink()) {
            let name = StoredName::of(record)?;
            if !name.is_folder() {
                files.push((name, inflate(&archive, record)?));
            }
        }
        names::decode_all(files).map(Self)
    }

    /// In order, and a sub-folder's name once for each file in it.
    fn names_in<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let below =
            self.0.range(folder.to_owned()..).map_while(move |(path, _)| path.strip_prefix(folder).ok());
        below.filter_map(|rest| rest.iter().next()).map(Path::new)
    }
}

fn inflate(archive: &ZipSliceArchive<&[u8]>, record: &ZipFileHeaderRecord) -> Result<Vec<u8>, ZipError> {
    if record.flags().is_encrypted() {
        return Err(ZipError::Encrypted);
    }
    let packed = archive.get_entry(record.wayfinder()).map_err(|_| ZipError::Damaged)?.data();
    let reader: Box<dyn Read> = match record.compression_method() {
        CompressionMethod::STORE => Box::new(packed),
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed)),
        _ => return Err(ZipError::OtherMethod),
    };
    let size = record.uncompressed_size_hint();
    let mut bytes = Vec::new();
    reader.take(size + 1).read_to_end(&mut bytes).map_err(|_| ZipError::Damaged)?;
    let is_whole = bytes.len() as u64 == size && crc32fast::hash(&bytes) == record.crc32();
    if is_whole { Ok(bytes) } else { Err(ZipError::Damaged) }
}

/// The bytes of a zip of these files. Their names have `/` between folders.
#[cfg(feature = "client")]
pub fn pack(files: &[(String, Vec<u8>)]) -> anyhow::Result<Vec<u8>> {
    use std::io::Write;

    let now = rawzip::time::UtcDateTime::from_unix(super::clock::now_unix().as_secs() as i64);
    let mut archive = rawzip::ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let file = archive.new_file(name).compression_method(CompressionMethod::DEFLATE).last_modified(now);
        // Without them the zip counts as made on DOS, and `unzip` garbles its names.
        let (mut entry, config) = file.unix_permissions(0o644).start()?;
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, Default::default()));
        writer.write_all(bytes)?;
        let (encoder, descriptor) = writer.finish()?;
        encoder.finish()?;
        entry.finish(descriptor)?;
    }
    Ok(archive.finish()?)
}
