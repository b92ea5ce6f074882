//! Compiles pipelines on a thread of its own, since that can take a driver many seconds.
//! The thread waits while its progress is drawn: OpenGL's device serves one thread at a time.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use super::painter::{Compiled, Need};
use crate::render::gpu::Gpu;
use crate::render::{COMPILER_STACK, Progress};
use crate::session::Wake;

/// A job that is over sooner than this shows no progress, which would only flash by.
const FIRST_REPORT: Duration = Duration::from_millis(700);
const BETWEEN_REPORTS: Duration = Duration::from_millis(150);

pub enum Report<Made> {
    /// The share that is done. The job goes on when the `Hold` is dropped.
    Progress(f32, Hold),
    Done(Made),
}

pub struct Hold {
    _release: Sender<()>,
}

pub struct Compilation<Made> {
    /// Taken when this is dropped, which tells the thread to stop.
    reports: Option<Receiver<anyhow::Result<Report<Made>>>>,
    thread: Option<JoinHandle<()>>,
}

impl Compilation<Compiled> {
    pub fn of(need: Need, gpu: &Gpu, format: wgpu::TextureFormat, wake: Wake) -> anyhow::Result<Self> {
        Self::start(gpu, wake, move |gpu, progress| need.compile(gpu, format, progress))
    }
}

impl<Made: Send + 'static> Compilation<Made> {
    /// `wake` is called for each report. The job ends at the first step that the driver objects to.
    fn start(
        gpu: &Gpu,
        wake: Wake,
        job: impl FnOnce(&Gpu, Progress) -> anyhow::Result<Made> + Send + 'static,
    ) -> anyhow::Result<Self> {
        let gpu = gpu.clone();
        let (sender, reports) = channel();
        let work = move || {
            let mut report_due = Instant::now() + FIRST_REPORT;
            let mut progress = |share: f32| {
                gpu.finish()?;
                if Instant::now() >= report_due {
                    let (release, released) = channel();
                    let report = Report::Progress(share, Hold { _release: release });
                    sender.send(Ok(report)).ok().context("nobody waits for the pipelines")?;
                    wake();
                    released.recv().ok();
                    report_due = Instant::now() + BETWEEN_REPORTS;
                }
                Ok(())
            };
            let run = std::panic::AssertUnwindSafe(|| job(&gpu, &mut progress));
            if let Ok(outcome) = std::panic::catch_unwind(run) {
                sender.send(outcome.map(Report::Done)).ok();
            }
            drop(sender);
            wake();
        };
        let thread =
            std::thread::Builder::new().name("pipelines".into()).stack_size(COMPILER_STACK).spawn(work)?;
        Ok(Self { reports: Some(reports), thread: Some(thread) })
    }

    pub fn take_report(&self) -> anyhow::Result<Option<Report<Made>>> {
        match self.reports.as_ref().map(Receiver::try_recv) {
            Some(Ok(report)) => report.map(Some),
            Some(Err(TryRecvError::Empty)) => Ok(None),
            Some(Err(TryRecvError::Disconnected)) | None => bail!("compiling the shaders ended in a panic"),
        }
    }
}

impl<Made> Drop for Compilation<Made> {
    /// A driver may crash if the process ends while it compiles.
    fn drop(&mut self) {
        self.reports = None;
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    fn started<Made: Send + 'static>(
        job: impl FnOnce(&Gpu, Progress) -> anyhow::Result<Made> + Send + 'static,
    ) -> (Compilation<Made>, Receiver<()>) {
        let (wake, woken) = channel();
        let wake = Arc::new(move || wake.send(()).unwrap_or_default());
        (Compilation::start(&Gpu::headless().unwrap(), wake, job).unwrap(), woken)
    }

    #[test]
    fn a_slow_job_reports_its_progress_and_stops_when_nobody_waits_for_it() {
        let (compilation, woken) = started::<()>(|_, progress| {
            loop {
                std::thread::sleep(Duration::from_millis(10));
                progress(0.25)?;
            }
        });
        for _ in 0..2 {
            woken.recv().unwrap();
            assert!(matches!(compilation.take_report(), Ok(Some(Report::Progress(0.25, _)))));
        }
        woken.recv().unwrap();
        drop(compilation);
    }

    #[test]
    fn a_job_that_panics_is_an_error() {
        let (compilation, woken) = started::<()>(|_, _| panic!("in the driver"));
        woken.recv().unwrap();
        assert!(compilation.take_report().is_err());
    }
}
