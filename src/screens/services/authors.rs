//! The solver's run of each level, from which come its medals and the author's ghost.
//! One thread looks for them, the latest wish first, and rests while a race needs the processor.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::time::Duration;

use super::Wake;
use crate::level::Level;
use crate::race::Course;
use crate::race::solver::{self, Effort};
use crate::store::replay::Replay;
use crate::store::{ContentKey, Folders, author_runs};

#[derive(Clone, Debug)]
pub enum AuthorRun {
    Searching,
    Found(Arc<Replay>),
    NotFound,
}

impl AuthorRun {
    pub fn replay(&self) -> Option<&Arc<Replay>> {
        match self {
            Self::Found(replay) => Some(replay),
            _ => None,
        }
    }
}

pub struct Authors {
    folders: Folders,
    settled: HashMap<ContentKey, AuthorRun>,
    wanted: Option<ContentKey>,
    wishes: Sender<Arc<Level>>,
    answers: Receiver<(ContentKey, AuthorRun)>,
    is_resting: Arc<AtomicBool>,
}

impl Authors {
    pub fn new(folders: Folders, wake: Wake) -> Self {
        let ((wishes, wish_list), (answer, answers)) = (channel(), channel());
        let is_resting = Arc::new(AtomicBool::new(false));
        let seeker =
            Seeker { folders: folders.clone(), wishes: wish_list, is_resting: Arc::clone(&is_resting) };
        std::thread::spawn(move || {
            seeker.run(|key, run| {
                answer.send((key, run)).ok();
                wake();
            });
        });
        Self { folders, settled: HashMap::new(), wanted: None, wishes, answers, is_resting }
    }

    /// Starts a search if need be, and drops the one for any other level: ask about one level at a time.
    /// `key` is the level's.
    pub fn find(&mut self, key: ContentKey, level: &Arc<Level>) -> AuthorRun {
        self.settled.extend(self.answers.try_iter());
        if !self.settled.contains_key(&key) && self.wanted != Some(key) {
            match author_runs::load(&self.folders, level) {
                Some(replay) => drop(self.settled.insert(key, AuthorRun::Found(Arc::new(replay)))),
                None => self.wanted = self.wishes.send(Arc::clone(level)).ok().map(|()| key),
            }
        }
        self.settled.get(&key).cloned().unwrap_or(AuthorRun::Searching)
    }

    pub fn set_resting(&self, is_resting: bool) {
        self.is_resting.store(is_resting, Ordering::Relaxed);
    }
}

struct Seeker {
    folders: Folders,
    wishes: Receiver<Arc<Level>>,
    is_resting: Arc<AtomicBool>,
}

impl Seeker {
    /// Ends when the game does.
    fn run(&self, answer: impl Fn(ContentKey, AuthorRun)) {
        let mut newer = None;
        while let Some(level) = newer.take().or_else(|| self.wishes.recv().ok()) {
            let Ok(course) = Course::new(&level) else {
                answer(ContentKey::of_level(&level), AuthorRun::NotFound);
                continue;
            };
            let Some(run) =
                solver::solve_watched(&course, Effort::Thorough, |_| self.pause_or_stop(&mut newer))
            else {
                continue;
            };
            let found = run.time.map(|_| author_runs::record(Arc::clone(&level), &course, run.commands));
            if let Some(Err(error)) = found.as_ref().map(|replay| author_runs::save(&self.folders, replay)) {
                log::info!("the author's run was not cached: {error:#}");
            }
            answer(
                ContentKey::of_level(&level),
                found.map(Arc::new).map_or(AuthorRun::NotFound, AuthorRun::Found),
            );
        }
    }

    fn pause_or_stop(&self, newer: &mut Option<Arc<Level>>) -> ControlFlow<()> {
        loop {
            match self.wishes.try_recv() {
                Err(TryRecvError::Empty) if self.is_resting.load(Ordering::Relaxed) => {
                    std::thread::sleep(Duration::from_millis(200));
                }
                Err(TryRecvError::Empty) => return ControlFlow::Continue(()),
                wish => {
                    *newer = wish.ok();
                    return ControlFlow::Break(());
                }
            }
        }
    }
}
