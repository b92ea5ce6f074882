//! The one kind of background work. It reports its progress, can be made to rest, and ends when it is dropped.
//! It runs on a thread of its own or, where there is none to be had, in slices whenever it is asked for its result.

use std::future::Future;
use std::ops::ControlFlow;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, SendError, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use super::clock::Instant;
use crate::base::slices;

/// Without a thread, this much of each frame goes to the work.
const SLICE: Duration = Duration::from_millis(4);
/// Progress asks for a frame only when it has changed by this share.
const PROGRESS_STEP: f64 = 0.05;

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// It returns `Pending` only at [`slices::pause`].
type Work = Pin<Box<dyn Future<Output = ()> + Send>>;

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
    Ended,
}

pub struct Job<T> {
    shared: Arc<Shared>,
    runner: Runner,
    result: Receiver<T>,
    is_over: bool,
}

/// The work's side of a job.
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

impl<T: Send + 'static> Job<T> {
    /// Work that is done in one piece. `wake` is called when it is.
    pub fn start(wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::start_reporting(wake, |_| async { work() })
    }

    /// `wake` is also called as the work progresses.
    pub fn start_reporting<F>(wake: &Wake, work: impl FnOnce(Reporter) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let mut job = Self::in_slices(wake, work);
        job.move_to_thread();
        job
    }

    fn in_slices<F>(wake: &Wake, work: impl FnOnce(Reporter) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let shared = Arc::new(Shared {
            is_cancelled: AtomicBool::new(false),
            is_resting: AtomicBool::new(false),
            progress: Mutex::new(0.0),
            wake: Arc::clone(wake),
        });
        let work = work(Reporter { shared: Arc::clone(&shared) });
        let (sender, result) = channel();
        let wake = Arc::clone(wake);
        let work = Box::pin(async move {
            if sender.send(work.await).is_ok() {
                wake();
            }
        });
        Self { shared, runner: Runner::Slices(work), result, is_over: false }
    }

    /// The work is handed over only once the thread is there, so that it stays here if there is none.
    fn move_to_thread(&mut self) {
        let (sender, receiver) = channel();
        let shared = Arc::clone(&self.shared);
        let run = move || receiver.recv().map(|work| run_on_thread(work, &shared));
        let Ok(handle) = thread::Builder::new().name("job".into()).spawn(run) else { return };
        let runner = std::mem::replace(&mut self.runner, Runner::Thread(handle.thread().clone()));
        if let Runner::Slices(work) = runner
            && let Err(SendError(work)) = sender.send(work)
        {
            self.runner = Runner::Slices(work);
        }
    }
}

impl<T> Job<T> {
    /// The result, once. Ask in every frame.
    pub fn take(&mut self) -> Option<T> {
        if !self.shared.is_resting() {
            self.run_slice();
        }
        let result = self.result.try_recv();
        self.is_over = !matches!(result, Err(TryRecvError::Empty));
        result.ok()
    }

    /// The result, however long it takes. `None` if it has been taken, or the work panicked.
    pub fn wait(&mut self) -> Option<T> {
        self.set_resting(false);
        while matches!(self.runner, Runner::Slices(_)) {
            self.run_slice();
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
        self.unpark();
    }

    fn unpark(&self) {
        if let Runner::Thread(thread) = &self.runner {
            thread.unpark();
        }
    }

    fn run_slice(&mut self) {
        let Runner::Slices(work) = &mut self.runner else { return };
        let started = Instant::now();
        while slices::advance(work.as_mut()).is_pending() {
            if started.elapsed() >= SLICE {
                (self.shared.wake)();
                return;
            }
        }
        self.runner = Runner::Ended;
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
        let job = Job::start_reporting(&unheard(), |reporter| async move {
            alive.send(()).unwrap();
            while reporter.report(0.5).is_continue() {
                slices::pause().await;
            }
        });
        ended.recv().unwrap();
        job.set_resting(true);
        drop(job);
        assert!(ended.recv().is_err());
    }

    #[test]
    fn in_slices_it_works_only_when_asked_and_not_while_it_rests() {
        let count = Arc::new(AtomicU32::new(0));
        let counted = Arc::clone(&count);
        let mut job = Job::in_slices(&unheard(), |reporter| async move {
            for done in 1..=3 {
                counted.store(done, Ordering::Relaxed);
                let _ = reporter.report(f64::from(done) / 4.0);
                thread::sleep(SLICE);
                slices::pause().await;
            }
            "done"
        });
        assert_eq!(count.load(Ordering::Relaxed), 0);
        assert_eq!(job.take(), None);
        assert_eq!(job.progress(), 0.25);
        job.set_resting(true);
        assert_eq!(job.take(), None);
        assert_eq!(count.load(Ordering::Relaxed), 1);
        assert_eq!(job.wait(), Some("done"));
    }
}
