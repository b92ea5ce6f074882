//! The one kind of background work. It reports its progress, can be made to rest, and ends when it is dropped.
//! It runs on a thread of its own or, where there is none to be had, in slices whenever it is asked for its result.
//! In a browser a [`Task`] gets a worker.

mod cache;
#[cfg(any(web, test))]
pub mod remote;
mod task;

use std::cell::Cell;
use std::future::Future;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SendError, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use super::clock::Instant;
use crate::base::slices;
pub use cache::JobCache;
pub use task::Task;

/// Without threads, this much of each frame goes to the work of all jobs together.
const SLICE: Duration = Duration::from_millis(4);
/// Progress asks for a frame only when it has changed by this share.
const PROGRESS_STEP: f64 = 0.05;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// It returns `Pending` only at [`slices::pause`].
type Work = Pin<Box<dyn Future<Output = ()> + Send>>;

thread_local! {
    static SLICE_SPENT: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Gives the jobs that have no thread another slice of time.
pub fn begin_frame() {
    SLICE_SPENT.set(Duration::ZERO);
}

struct Shared {
    is_cancelled: AtomicBool,
    is_resting: AtomicBool,
    progress: Mutex<f64>,
    wake: Wake,
}

impl Shared {
    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Acquire)
    }

    fn is_resting(&self) -> bool {
        self.is_resting.load(Ordering::Acquire) && !self.is_cancelled()
    }
}

enum Runner {
    Thread(Thread),
    Slices(Work),
    /// The work is done here after all if the worker fails.
    #[cfg(web)]
    Worker(super::web::worker::Worker, Work),
    Ended,
}

pub struct Job<T> {
    shared: Arc<Shared>,
    runner: Runner,
    early_result: Receiver<T>,
    result: Receiver<T>,
    is_over: bool,
}

/// The work's side of a job.
#[derive(Clone)]
pub struct Reporter {
    shared: Arc<Shared>,
}

impl Reporter {
    /// Tells how far the work is, from 0 to 1. It breaks once nobody wants the result.
    pub fn report(&self, share: f64) -> ControlFlow<()> {
        let mut progress = self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner);
        if (share - *progress).abs() >= PROGRESS_STEP {
            *progress = share;
            (self.shared.wake)();
        }
        if self.shared.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Where the work leaves its results.
struct Results<T> {
    early: Sender<T>,
    last: Sender<T>,
    reporter: Reporter,
}

impl<T> Results<T> {
    fn give_early(&self, result: T) {
        self.send(&self.early, result);
    }

    fn give(&self, result: T) {
        self.send(&self.last, result);
    }

    fn send(&self, sender: &Sender<T>, result: T) {
        if sender.send(result).is_ok() {
            (self.reporter.shared.wake)();
        }
    }
}

impl<T: Send + 'static> Job<T> {
    /// Work that is done in one piece, and is too short to need a [`Task`]. `wake` is called when it is done.
    pub fn start(wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (job, results) = Self::without_work(wake);
        job.on_thread("job", Box::pin(async move { results.give(work()) }))
    }

    fn without_work(wake: &Wake) -> (Self, Results<T>) {
        let shared = Arc::new(Shared {
            is_cancelled: AtomicBool::new(false),
            is_resting: AtomicBool::new(false),
            progress: Mutex::new(0.0),
            wake: Arc::clone(wake),
        });
        let (early, early_result) = channel();
        let (last, result) = channel();
        let results = Results { early, last, reporter: Reporter { shared: Arc::clone(&shared) } };
        (Self { shared, runner: Runner::Ended, early_result, result, is_over: false }, results)
    }

    /// The work is handed over only once the thread is there, so that it stays here if there is none.
    fn on_thread(mut self, name: &str, work: Work) -> Self {
        let (sender, receiver) = channel();
        let shared = Arc::clone(&self.shared);
        let run = move || receiver.recv().map(|work| run_on_thread(work, &shared));
        let Ok(handle) = thread::Builder::new().name(name.into()).spawn(run) else {
            return self.in_slices(work);
        };
        if let Err(SendError(work)) = sender.send(work) {
            return self.in_slices(work);
        }
        self.runner = Runner::Thread(handle.thread().clone());
        self
    }

    fn in_slices(mut self, work: Work) -> Self {
        self.runner = Runner::Slices(work);
        (self.shared.wake)();
        self
    }
}

impl<T> Job<T> {
    /// The result, once. Ask in every frame.
    pub fn take(&mut self) -> Option<T> {
        #[cfg(web)]
        self.take_over_if(super::web::worker::Worker::has_failed);
        if !self.shared.is_resting() {
            self.run_slice();
        }
        let result = self.result.try_recv();
        self.is_over = !matches!(result, Err(TryRecvError::Empty));
        if self.is_over {
            self.runner = Runner::Ended;
        }
        result.ok()
    }

    /// What a [`Task`] has to show before its end, once.
    pub fn take_early(&mut self) -> Option<T> {
        self.early_result.try_recv().ok()
    }

    /// The result, however long it takes. `None` if it has been taken, or the work panicked.
    pub fn wait(&mut self) -> Option<T> {
        self.set_resting(false);
        #[cfg(web)]
        self.take_over_if(|_| true);
        if let Runner::Slices(work) = std::mem::replace(&mut self.runner, Runner::Ended) {
            slices::run_to_end(work);
        }
        self.is_over = true;
        self.result.recv().ok()
    }

    /// The last [`Self::take`] gave the result, or found that there will be none.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// From 0 to 1, in coarse steps.
    pub fn progress(&self) -> f64 {
        *self.shared.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A resting job stops at its next pause, and leaves the processor to the game.
    pub fn set_resting(&self, is_resting: bool) {
        self.shared.is_resting.store(is_resting, Ordering::Release);
        #[cfg(web)]
        if let Runner::Worker(worker, _) = &self.runner {
            worker.set_resting(is_resting);
        }
        self.unpark();
    }

    fn unpark(&self) {
        if let Runner::Thread(thread) = &self.runner {
            thread.unpark();
        }
    }

    #[cfg(web)]
    fn take_over_if(&mut self, is_due: impl FnOnce(&super::web::worker::Worker) -> bool) {
        self.runner = match std::mem::replace(&mut self.runner, Runner::Ended) {
            Runner::Worker(worker, work) if is_due(&worker) => Runner::Slices(work),
            other => other,
        };
    }

    fn run_slice(&mut self) {
        let Runner::Slices(work) = &mut self.runner else { return };
        while SLICE_SPENT.get() < SLICE {
            let started = Instant::now();
            let is_done = slices::advance(work.as_mut()).is_ready();
            SLICE_SPENT.set(SLICE_SPENT.get() + started.elapsed());
            if is_done {
                self.runner = Runner::Ended;
                return;
            }
        }
        (self.shared.wake)();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Release);
        self.unpark();
    }
}

fn run_on_thread(mut work: Work, shared: &Shared) {
    while !shared.is_cancelled() && slices::advance(work.as_mut()).is_pending() {
        while shared.is_resting() {
            thread::park();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use super::*;

    fn unheard() -> Wake {
        Arc::new(|| {})
    }

    #[test]
    fn the_result_wakes_the_game_and_is_taken_once() {
        let (woken, wakes) = channel();
        let wake: Wake = Arc::new(move || woken.send(()).unwrap());
        let mut job = Job::start(&wake, || 7);
        wakes.recv().unwrap();
        assert_eq!(job.take(), Some(7));
        assert!(job.is_over());
        assert_eq!(job.wait(), None);
    }

    #[test]
    fn dropping_a_resting_job_ends_its_work() {
        let (alive, ended) = channel::<()>();
        let (job, results) = Job::<()>::without_work(&unheard());
        let job = job.on_thread(
            "test",
            Box::pin(async move {
                alive.send(()).unwrap();
                while results.reporter.report(0.5).is_continue() {
                    slices::pause().await;
                }
            }),
        );
        ended.recv().unwrap();
        job.set_resting(true);
        drop(job);
        assert!(ended.recv().is_err());
    }

    #[test]
    fn in_slices_it_works_only_when_asked_and_not_while_it_rests() {
        let count = Arc::new(AtomicU32::new(0));
        let counted = Arc::clone(&count);
        let (job, results) = Job::without_work(&unheard());
        let mut job = job.in_slices(Box::pin(async move {
            for done in 1..=3 {
                counted.store(done, Ordering::Relaxed);
                let _ = results.reporter.report(f64::from(done) / 4.0);
                thread::sleep(SLICE);
                slices::pause().await;
            }
            results.give("done");
        }));
        assert_eq!(count.load(Ordering::Relaxed), 0);
        assert_eq!(job.take(), None);
        assert_eq!(job.progress(), 0.25);
        assert_eq!(job.take(), None, "this frame's slice is spent");
        begin_frame();
        job.set_resting(true);
        assert_eq!(job.take(), None);
        assert_eq!(count.load(Ordering::Relaxed), 1);
        assert_eq!(job.wait(), Some("done"));
    }
}
