//! The solver's run of each level, from which come its medals and a ghost until a person's run is the author's.
//! It is looked for in the background, for one level at a time, and not while a race needs the processor.

use std::collections::HashMap;
use std::sync::Arc;

use crate::level::Level;
use crate::level::list::ListedMedals;
use crate::level_tools::tasks::Solve;
use crate::platform::job::{Job, Wake};
use crate::race::Course;
use crate::race::solver::Run;
use crate::store::authorship::Authorship;
use crate::store::medals::MedalTimes;
use crate::store::replay::Replay;
use crate::store::{ContentKey, Folders, author_runs};

#[derive(Clone, Debug)]
pub enum AuthorRun {
    Searching,
    /// By the solver.
    Found(Arc<Replay>),
    /// By a person.
    Driven(Authorship),
    NotFound,
}

impl AuthorRun {
    pub fn replay(&self) -> Option<&Arc<Replay>> {
        match self {
            Self::Found(run) | Self::Driven(Authorship { run, .. }) => Some(run),
            Self::Searching | Self::NotFound => None,
        }
    }

    pub fn medals(&self, listed: ListedMedals) -> MedalTimes {
        let time = self.replay().and_then(|run| run.time);
        match self {
            Self::Driven(_) => MedalTimes::new(listed, time),
            _ => MedalTimes::from_solver(listed, time),
        }
    }
}

pub struct SolverRuns {
    folders: Folders,
    wake: Wake,
    settled: HashMap<ContentKey, AuthorRun>,
    search: Option<(ContentKey, Job<AuthorRun>)>,
    is_resting: bool,
}

impl SolverRuns {
    pub fn new(folders: Folders, wake: Wake) -> Self {
        Self { folders, wake, settled: HashMap::new(), search: None, is_resting: false }
    }

    /// Starts a search if need be, and drops the one for any other level: ask about one level at a time.
    /// `key` is the level's.
    pub fn find(&mut self, key: ContentKey, level: &Arc<Level>) -> AuthorRun {
        if let Some((searched, job)) = &mut self.search
            && let Some(run) = job.take()
        {
            self.settled.insert(*searched, run);
        }
        let is_searched = self.search.as_ref().is_some_and(|(searched, _)| *searched == key);
        if !is_searched && !self.settled.contains_key(&key) {
            match cached(&self.folders, level) {
                Some(run) => {
                    self.settled.insert(key, run);
                }
                None => self.search = Some((key, self.start_search(level))),
            }
        }
        self.settled.get(&key).cloned().unwrap_or(AuthorRun::Searching)
    }

    pub fn set_resting(&mut self, is_resting: bool) {
        self.is_resting = is_resting;
        if let Some((_, job)) = &self.search {
            job.set_resting(is_resting);
        }
    }

    fn start_search(&self, level: &Arc<Level>) -> Job<AuthorRun> {
        let folders = self.folders.clone();
        let task = Solve { level: Arc::clone(level), is_watched: false };
        let level = Arc::clone(level);
        let job = Job::start_task(&self.wake, task, move |run| keep(&folders, &level, run));
        job.set_resting(self.is_resting);
        job
    }
}

fn cached(folders: &Folders, level: &Level) -> Option<AuthorRun> {
    let found = author_runs::load(folders, level).map(|replay| AuthorRun::Found(Arc::new(replay)));
    found.or_else(|| author_runs::is_unsolved(folders, level).then_some(AuthorRun::NotFound))
}

fn keep(folders: &Folders, level: &Arc<Level>, run: Option<Run>) -> AuthorRun {
    let Ok(course) = Course::new(level) else { return AuthorRun::NotFound };
    let Some(run) = run else { return AuthorRun::Searching };
    let found = run.time.map(|_| author_runs::record(Arc::clone(level), &course, run.commands));
    let saved = match &found {
        Some(replay) => author_runs::save(folders, replay),
        None => author_runs::save_unsolved(folders, level),
    };
    if let Err(error) = saved {
        log::info!("the solver's run was not cached: {error:#}");
    }
    found.map(Arc::new).map_or(AuthorRun::NotFound, AuthorRun::Found)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;
    use crate::race::trials::families;
    use crate::store::testing::Scratch;

    #[test]
    fn a_level_without_a_way_is_searched_only_once() {
        let Scratch { folders, .. } = &Scratch::new();
        let level = Arc::new(families::sample("no-way-across"));
        let key = ContentKey::of_level(&level);
        let (wake, woken) = channel();
        let mut solver_runs = SolverRuns::new(folders.clone(), Arc::new(move || wake.send(()).unwrap()));
        assert!(matches!(solver_runs.find(key, &level), AuthorRun::Searching));
        woken.recv().unwrap();
        assert!(matches!(solver_runs.find(key, &level), AuthorRun::NotFound));

        let mut next_launch = SolverRuns::new(folders.clone(), Arc::new(|| {}));
        assert!(matches!(next_launch.find(key, &level), AuthorRun::NotFound));
        let other = Arc::new(families::sample("ramp-over-chasm"));
        assert!(matches!(next_launch.find(ContentKey::of_level(&other), &other), AuthorRun::Searching));
    }
}
