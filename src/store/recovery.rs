//! Copies of the editor's unsaved work, which outlast a crash.
//! An open editor holds a lock beside its copy, so a copy whose lock is free belongs to no running editor.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::Versioned;
use crate::base::names;
use crate::base::problem::printable;
use crate::level;
use crate::level_tools::drawing::Drawing;
use crate::level_tools::warnings::playable;
use crate::platform::job::{Job, Wake};
use crate::platform::lock::FileLock;
use crate::platform::{atomic, clock, files};

const PLAIN_VERSION: u32 = 1;
/// The same, but its level has extras, for which release 1 would take version 1 to be damaged.
const EXTRAS_VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub name: String,
    /// The file that it is to be saved in.
    pub path: Option<PathBuf>,
    /// The SHA-256 of that file as the editor knew it.
    pub file_hash: Option<String>,
    pub drawing: Arc<Drawing>,
}

/// This is the format and never changes; a new format gets a new type beside it.
#[derive(Serialize, Deserialize)]
struct StoredDraft {
    version: u32,
    name: String,
    path: Option<String>,
    file_sha256: Option<String>,
    level: String,
}

/// The place of one copy, which no other editor touches while this lives.
struct DraftFile {
    path: PathBuf,
    _lock: FileLock,
}

impl DraftFile {
    fn fresh(folder: &Path) -> anyhow::Result<Self> {
        files::make_folder(folder)?;
        let path = folder.join(format!("draft-{:016x}.json", clock::fresh_seed()));
        Self::claim(path)?.context("its lock is taken")
    }

    /// `None` if a running editor has it.
    fn claim(path: PathBuf) -> io::Result<Option<Self>> {
        let lock = FileLock::try_take(&path.with_extension("lock"))?;
        Ok(lock.map(|lock| Self { path, _lock: lock }))
    }

    fn empty(self) {
        let _ = files::remove(&self.path);
    }
}

impl Drop for DraftFile {
    fn drop(&mut self) {
        if !files::exists(&self.path) {
            let _ = files::remove(&self.path.with_extension("lock"));
        }
    }
}

/// A copy that an editor left behind. Dropping it leaves it to be offered again.
pub struct AbandonedDraft {
    pub draft: Draft,
    slot: DraftFile,
}

impl AbandonedDraft {
    /// All of them, newest first, and a sentence on each one that cannot be used.
    pub fn find(folder: &Path) -> (Vec<Self>, Vec<String>) {
        let mut paths: Vec<_> = files::entries(folder).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort_by_cached_key(|path| files::modified(path));
        let mut orphans = Vec::new();
        let mut complaints = Vec::new();
        for slot in paths.into_iter().rev().filter_map(|path| DraftFile::claim(path).ok()?) {
            match read(&slot.path) {
                Ok(draft) => orphans.push(Self { draft, slot }),
                Err(error) => {
                    complaints.push(format!("the unsaved work in {} {error:#}", names::shown(&slot.path)))
                }
            }
        }
        (orphans, complaints)
    }

    pub fn discard(self) {
        self.slot.empty();
    }
}

fn read(path: &Path) -> anyhow::Result<Draft> {
    let bytes = files::read_all(path).context("cannot be read")?;
    if serde_json::from_slice(&bytes).is_ok_and(|Versioned { version }| version > EXTRAS_VERSION) {
        anyhow::bail!("is from a newer Crazy Marbles, and was left alone");
    }
    decode(&bytes).or_else(|error| {
        let aside = atomic::set_aside(path).context("is damaged")?;
        anyhow::bail!(
            "is damaged ({}), and was kept as {}",
            printable(&error.to_string()),
            names::shown(&aside)
        )
    })
}

/// A stored draft that comes from another computer, whose paths mean something else here.
/// `None` for one that this version cannot read.
pub fn without_file(stored: &[u8]) -> Option<Vec<u8>> {
    let draft =
        serde_json::from_slice(stored).ok().filter(|draft: &StoredDraft| draft.version <= EXTRAS_VERSION)?;
    serde_json::to_vec_pretty(&StoredDraft { path: None, file_sha256: None, ..draft }).ok()
}

fn decode(bytes: &[u8]) -> anyhow::Result<Draft> {
    let stored: StoredDraft = serde_json::from_slice(bytes)?;
    Ok(Draft {
        name: names::title(&stored.name),
        path: stored.path.map(PathBuf::from),
        file_hash: stored.file_sha256,
        drawing: Arc::new(Drawing::of_file(&level::parse(stored.level.as_bytes()).and_then(playable)?)),
    })
}

enum Change {
    Write(Draft),
    Delete,
}

struct Writer {
    folder: PathBuf,
    slot: Option<DraftFile>,
    is_failing: bool,
    errors: Sender<anyhow::Error>,
}

impl Writer {
    fn apply(&mut self, change: Change) {
        match change {
            Change::Delete => {
                if let Some(slot) = self.slot.take() {
                    slot.empty();
                }
            }
            Change::Write(draft) => match self.write(draft) {
                Ok(()) => self.is_failing = false,
                Err(_) if self.is_failing => {}
                Err(error) => {
                    self.is_failing = true;
                    let _ = self.errors.send(error);
                }
            },
        }
    }

    fn write(&mut self, draft: Draft) -> anyhow::Result<()> {
        let stored = StoredDraft {
            version: if draft.drawing.level().is_plain() { PLAIN_VERSION } else { EXTRAS_VERSION },
            name: draft.name,
            path: draft.path.and_then(|path| path.into_os_string().into_string().ok()),
            file_sha256: draft.file_hash,
            level: draft.drawing.to_dat(),
        };
        let slot = match &mut self.slot {
            Some(slot) => slot,
            none => none.insert(DraftFile::fresh(&self.folder).with_context(|| names::shown(&self.folder))?),
        };
        atomic::write_with_folder(&slot.path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())
    }
}

/// The two locks are apart so that a frame never waits for the disk.
struct Journal {
    /// Only the latest is worth making.
    waiting: Mutex<Option<Change>>,
    writer: Mutex<Writer>,
}

impl Journal {
    fn catch_up(&self) {
        // Taken first, so that changes reach the disk in their order.
        let mut writer = lock(&self.writer);
        let waiting = lock(&self.waiting).take();
        if let Some(change) = waiting {
            writer.apply(change);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps one editor's copy up to date, in the background because a sync can take several frames.
/// Dropping it waits for the last write.
pub struct Autosaver {
    journal: Arc<Journal>,
    job: Option<Job<()>>,
    errors: Receiver<anyhow::Error>,
    wake: Wake,
}

impl Autosaver {
    /// With an orphan, it carries on in that one's file.
    pub fn new(folder: &Path, orphan: Option<AbandonedDraft>, wake: &Wake) -> Self {
        let (sender, errors) = channel();
        let slot = orphan.map(|orphan| orphan.slot);
        let writer = Writer { folder: folder.to_owned(), slot, is_failing: false, errors: sender };
        let journal = Arc::new(Journal { waiting: Mutex::new(None), writer: Mutex::new(writer) });
        Self { journal, job: None, errors, wake: Arc::clone(wake) }
    }

    /// `None` says that there is no unsaved work, and deletes the copy.
    pub fn keep(&mut self, draft: Option<Draft>) {
        *lock(&self.journal.waiting) = Some(draft.map_or(Change::Delete, Change::Write));
        let journal = Arc::clone(&self.journal);
        self.job = Some(Job::start(&self.wake, move || journal.catch_up()));
    }

    /// Ask in every frame. Of failures in a row, only the first is reported.
    pub fn take_error(&mut self) -> Option<anyhow::Error> {
        self.job.take_if(|job| job.take().is_some());
        self.errors.try_recv().ok()
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        self.journal.catch_up();
        // A job may hold the journal a moment longer, and the file is to be free at once.
        lock(&self.journal.writer).slot = None;
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::testing::{Scratch, level};

    fn draft(variant: u8) -> Draft {
        Draft {
            name: "Холм".into(),
            path: Some("a b.dat".into()),
            file_hash: None,
            drawing: Arc::new(level::Level::clone(&level(variant)).into()),
        }
    }

    fn autosaver(folder: &Path, orphan: Option<AbandonedDraft>) -> Autosaver {
        let unheard: Wake = Arc::new(|| {});
        Autosaver::new(folder, orphan, &unheard)
    }

    #[test]
    fn of_failures_in_a_row_only_the_first_is_reported() {
        let scratch = Scratch::new();
        let blocked = scratch.root.path().join("a file");
        fs::write(&blocked, "").unwrap();
        let mut journal = autosaver(&blocked, None);
        let failures = [1, 2].map(|variant| {
            journal.keep(Some(draft(variant)));
            journal.job.as_mut().unwrap().wait();
            journal.take_error().is_some()
        });
        assert_eq!(failures, [true, false]);
    }

    #[test]
    fn the_last_draft_is_offered_to_one_editor_at_a_time_until_it_is_saved() {
        let scratch = Scratch::new();
        let folder = &scratch.folders.recovery;
        let mut journal = autosaver(folder, None);
        for variant in 0..20 {
            journal.keep(Some(draft(variant)));
        }
        drop(journal);

        let orphan = AbandonedDraft::find(folder).0.pop().unwrap();
        assert_eq!(orphan.draft, draft(19));
        let mut journal = autosaver(folder, Some(orphan));
        assert!(AbandonedDraft::find(folder).0.is_empty());
        journal.keep(None);
        drop(journal);
        assert_eq!(fs::read_dir(folder).unwrap().count(), 0);
    }

    #[test]
    fn only_a_level_with_extras_is_kept_in_the_second_format() {
        for sample in [
            include_str!("../../tests/samples/stored/v1/recovery/draft-sample.json"),
            include_str!("../../tests/samples/stored/v2/recovery/draft-sample.json"),
        ] {
            let scratch = Scratch::new();
            let folder = scratch.root.path();
            fs::write(folder.join("draft.json"), sample).unwrap();
            let orphan = AbandonedDraft::find(folder).0.pop().unwrap();
            let draft = orphan.draft.clone();
            fs::write(folder.join("draft.json"), "").unwrap();
            autosaver(folder, Some(orphan)).keep(Some(draft));
            assert_eq!(fs::read_to_string(folder.join("draft.json")).unwrap(), sample);
        }
    }

    #[test]
    fn the_first_format_opens_and_what_does_not_is_kept() {
        let scratch = Scratch::new();
        let folder = scratch.root.path();
        let sample = include_str!("../../tests/samples/stored/v1/recovery/draft-sample.json");
        fs::write(folder.join("old.json"), sample).unwrap();
        fs::write(folder.join("cut.json"), &sample[..60]).unwrap();
        fs::write(folder.join("new.json"), r#"{"version": 3}"#).unwrap();

        let (orphans, mut complaints) = AbandonedDraft::find(folder);
        assert_eq!(orphans.iter().map(|orphan| orphan.draft.clone()).collect::<Vec<_>>(), [draft(7)]);
        complaints.sort();
        assert!(complaints[0].ends_with(".damaged") && complaints[1].contains("newer"), "{complaints:?}");
        assert!(folder.join("new.json").exists() && !folder.join("cut.json").exists());
    }
}
