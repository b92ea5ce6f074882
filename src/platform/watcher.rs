//! Tells when a file or a folder has changed and then been still for a moment.
//! It watches folders rather than files, because many editors save by renaming a new file into place.
//! Files are polled as well, because a network folder tells nothing of what another computer saves.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use anyhow::Context;
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::{files, service};

/// An editor may empty a file and then fill it, so nothing is read until it has been still this long.
const STILL_FOR: Duration = Duration::from_millis(150);
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// Whether a file in a watched folder is of interest.
pub type FileFilter = fn(&Path) -> bool;

/// Watching ends when this is dropped.
pub struct FileWatcher {
    shared: Arc<Mutex<Shared>>,
}

struct Shared {
    backend: RecommendedWatcher,
    matters: FileFilter,
    targets: Vec<Target>,
    changed: Vec<PathBuf>,
}

struct Target {
    given: PathBuf,
    /// What events call it: its own place and, for a link, the place that it leads to.
    places: Vec<PathBuf>,
    still_at: Option<Instant>,
    /// From when it was last armed.
    stamp: Option<Stamp>,
}

/// What any save of a file changes.
#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` for a folder, or for nothing.
    fn of(path: &Path) -> Option<Self> {
        let cached = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        // NFS may answer from a cache for a minute, but asks the server when a file is opened.
        let metadata = fs::File::open(path).and_then(|file| file.metadata()).unwrap_or(cached);
        Some(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

impl FileWatcher {
    /// `wake` is called, on another thread, whenever [`Self::take_changed`] has something new.
    pub fn new(matters: FileFilter, wake: impl Fn() + Send + 'static) -> anyhow::Result<Self> {
        const CONTEXT: &str = "changes to level files cannot be watched";
        let (sender, events) = mpsc::channel();
        let backend = notify::recommended_watcher(sender.clone()).context(CONTEXT)?;
        let shared =
            Arc::new(Mutex::new(Shared { backend, matters, targets: Vec::new(), changed: Vec::new() }));
        let weak = Arc::downgrade(&shared);
        service::start("watcher", move || listen(&weak, &events, wake)).context(CONTEXT)?;
        let weak = Arc::downgrade(&shared);
        service::start("poller", move || poll(&weak, &sender)).context(CONTEXT)?;
        Ok(Self { shared })
    }

    /// Watches a file, or a folder with its sub-folders. It need not exist yet.
    pub fn watch(&self, path: &Path) {
        let Shared { backend, targets, .. } = &mut *lock(&self.shared);
        if targets.iter().all(|target| target.given != path) {
            targets.push(Target::arm(path, backend));
        }
    }

    /// The watched paths, just as they were given, that have changed since the last call.
    pub fn take_changed(&self) -> Vec<PathBuf> {
        std::mem::take(&mut lock(&self.shared).changed)
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn listen(shared: &Weak<Mutex<Shared>>, events: &Receiver<notify::Result<Event>>, wake: impl Fn()) {
    let mut patience = Duration::MAX;
    loop {
        let event = match events.recv_timeout(patience) {
            Ok(event) => event.ok(),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        let Some(shared) = shared.upgrade() else { return };
        let mut shared = lock(&shared);
        let now = Instant::now();
        let has_news = shared.update(event.as_ref(), now);
        let next = shared.targets.iter().filter_map(|target| target.still_at).min();
        patience = next.map_or(Duration::MAX, |next| next.saturating_duration_since(now));
        drop(shared);
        if has_news {
            wake();
        }
    }
}

/// Sends the events that the system has not.
fn poll(shared: &Weak<Mutex<Shared>>, events: &Sender<notify::Result<Event>>) {
    loop {
        thread::sleep(POLL_INTERVAL);
        let Some(shared) = shared.upgrade() else { return };
        let known = |target: &Target| Some((target.places.first()?.clone(), target.stamp));
        let known: Vec<_> = lock(&shared).targets.iter().filter_map(known).collect();
        // A slow server must not hold the lock, which every frame takes.
        drop(shared);
        for (place, stamp) in known {
            if Stamp::of(&place) != stamp {
                events.send(Ok(Event::new(EventKind::Modify(ModifyKind::Any)).add_path(place))).ok();
            }
        }
    }
}

impl Shared {
    /// Returns whether a target has come to rest.
    fn update(&mut self, event: Option<&Event>, now: Instant) -> bool {
        let mut has_news = false;
        for target in &mut self.targets {
            if event.is_some_and(|event| target.is_changed_by(event, self.matters)) {
                target.still_at = Some(now + STILL_FOR);
            } else if target.still_at.is_some_and(|still_at| still_at <= now) {
                // Folders may have come or gone.
                *target = Target::arm(&target.given, &mut self.backend);
                self.changed.retain(|path| *path != target.given);
                self.changed.push(target.given.clone());
                has_news = true;
            }
        }
        has_news
    }
}

impl Target {
    fn arm(given: &Path, backend: &mut RecommendedWatcher) -> Self {
        let whole = files::absolute(given);
        let in_real_folder = whole
            .ancestors()
            .skip(1)
            .find_map(|above| Some(fs::canonicalize(above).ok()?.join(whole.strip_prefix(above).ok()?)));
        let mut places: Vec<_> = in_real_folder.into_iter().chain(fs::canonicalize(&whole)).collect();
        places.dedup();
        for place in &places {
            let above = place.ancestors().skip(1).find(|above| above.is_dir()).map(Path::to_owned);
            let inside = files::entries(place);
            for folder in above.into_iter().chain([place.clone()]).chain(inside).filter(|path| path.is_dir())
            {
                if let Err(error) = backend.watch(&folder, RecursiveMode::NonRecursive) {
                    log::warn!("changes to level files cannot be watched: {error}");
                }
            }
        }
        Self {
            given: given.to_owned(),
            stamp: places.first().and_then(|place| Stamp::of(place)),
            places,
            still_at: None,
        }
    }

    fn is_changed_by(&self, event: &Event, matters: FileFilter) -> bool {
        let is_written =
            event.kind.is_modify() && !matches!(event.kind, EventKind::Modify(ModifyKind::Name(_)));
        let concerns = |path: &Path, place: &Path| {
            // A folder on the way matters when it comes or goes, not when something else in it changes.
            let is_on_the_way = place.starts_with(path) && !is_written;
            let is_subfolder = path.parent() == Some(place) && (path.is_dir() || path.extension().is_none());
            let is_file_inside = path.starts_with(place) && matters(path);
            path == place || is_on_the_way || is_subfolder || is_file_inside
        };
        let mut pairs =
            event.paths.iter().flat_map(|path| self.places.iter().map(move |place| (path, place)));
        // Reading a level must not count, or each reload would cause the next.
        event.need_rescan() || (!event.kind.is_access() && pairs.any(|(path, place)| concerns(path, place)))
    }
}

#[cfg(test)]
mod tests {
    use notify::event::AccessKind;

    use super::*;
    use crate::platform::atomic;
    use crate::store::catalog::is_level_or_list;
    use crate::store::testing::Scratch;

    /// Returns a way to wait for the next report, which fails rather than hangs.
    fn watching(path: &Path) -> impl Fn() -> Vec<PathBuf> + use<> {
        let (sender, woken) = mpsc::channel();
        let watcher =
            FileWatcher::new(is_level_or_list, move || sender.send(()).unwrap_or_default()).unwrap();
        watcher.watch(path);
        move || loop {
            woken.recv_timeout(Duration::from_secs(30)).unwrap();
            let changed = watcher.take_changed();
            if !changed.is_empty() {
                return changed;
            }
        }
    }

    #[test]
    fn a_file_is_reported_after_every_kind_of_save() {
        let Scratch { root, .. } = &Scratch::new();
        let file = root.path().join("hill.dat");
        fs::write(&file, "0").unwrap();
        let next_report = watching(&file);
        let saves: [fn(&Path); 4] = [
            |file| fs::write(file, "in place").unwrap(),
            |file| atomic::write(file, b"by rename").unwrap(),
            |file| fs::rename(file, file.with_extension("bak")).unwrap(),
            |file| fs::write(file, "anew").unwrap(),
        ];
        for save in saves {
            save(&file);
            assert_eq!(next_report(), [file.as_path()]);
        }
    }

    #[test]
    fn a_save_that_raises_no_event_is_reported_too() {
        let Scratch { root, .. } = &Scratch::new();
        let [file, elsewhere] = ["here/hill.dat", "there/hill.dat"].map(|name| root.path().join(name));
        atomic::write_with_folder(&file, b"0").unwrap();
        // The file's folder hears nothing of a write through this link, as of one from another computer.
        fs::create_dir(elsewhere.parent().unwrap()).unwrap();
        fs::hard_link(&file, &elsewhere).unwrap();
        let next_report = watching(&file);
        for text in ["longer", "LONGER"] {
            fs::write(&elsewhere, text).unwrap();
            assert_eq!(next_report(), [file.as_path()]);
        }
    }

    #[test]
    fn a_folder_is_watched_from_before_it_exists_and_into_new_subfolders() {
        let Scratch { root, .. } = &Scratch::new();
        let levels = root.path().join("data/levels");
        let next_report = watching(&levels);
        for file in ["one.dat", "set/two.dat", "set/three.DAT", "set/levels.toml"] {
            atomic::write_with_folder(&levels.join(file), b"").unwrap();
            assert_eq!(next_report(), [levels.as_path()]);
        }
    }

    #[test]
    fn only_stillness_after_a_write_to_the_file_itself_counts() {
        let Scratch { root, .. } = &Scratch::new();
        let file = root.path().canonicalize().unwrap().join("hill.dat");
        let watcher = FileWatcher::new(is_level_or_list, || {}).unwrap();
        watcher.watch(&file);
        let mut shared = lock(&watcher.shared);
        let write = Event::new(EventKind::Modify(ModifyKind::Any)).add_path(file.clone());
        let read = Event::new(EventKind::Access(AccessKind::Any)).add_path(file.clone());
        let other = Event::new(write.kind).add_path(file.with_file_name("other.dat"));
        let start = Instant::now();
        let events =
            [(0, Some(&write)), (100, Some(&write)), (249, Some(&read)), (250, Some(&other)), (999, None)];
        let news = events.map(|(millis, event)| shared.update(event, start + Duration::from_millis(millis)));
        assert_eq!(news, [false, false, false, true, false]);
    }
}
