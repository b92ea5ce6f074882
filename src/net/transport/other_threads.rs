//! Where the rooms' thread sends what it must not wait for.

use std::sync::mpsc;
use std::{io, thread};

use crate::net::net_level::PlanJob;
use crate::net::outbox::{ServerReport, Thought};

pub struct OtherThreads {
    plans: mpsc::Sender<PlanJob>,
    thoughts: mpsc::Sender<Thought>,
    report: mpsc::Sender<ServerReport>,
}

impl OtherThreads {
    pub fn start(report: mpsc::Sender<ServerReport>) -> io::Result<Self> {
        let (plans, jobs) = mpsc::channel();
        thread::Builder::new().name("planner".into()).spawn(|| jobs.into_iter().for_each(PlanJob::run))?;
        let (thoughts, queued) = mpsc::channel::<Thought>();
        thread::Builder::new()
            .name("thinker".into())
            .spawn(|| queued.into_iter().for_each(|think| think()))?;
        Ok(Self { plans, thoughts, report })
    }

    pub fn plan(&self, job: PlanJob) {
        let _ = self.plans.send(job);
    }

    pub fn think(&self, thought: Thought) {
        let _ = self.thoughts.send(thought);
    }

    /// The games go on whether or not anybody reads of them.
    pub fn report(&self, report: ServerReport) {
        let _ = self.report.send(report);
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::net::tests::flat;

    #[test]
    fn a_thought_that_does_not_end_holds_up_neither_its_sender_nor_a_plan() {
        const PATIENCE: Duration = Duration::from_secs(60);
        let threads = OtherThreads::start(mpsc::channel().0).unwrap();
        let (release, released) = mpsc::channel();
        threads.think(Box::new(move || released.recv_timeout(PATIENCE).unwrap_or_default()));
        let net_level = flat("Flat").levels()[0].clone();
        threads.plan(net_level.plan_job());
        let deadline = Instant::now() + PATIENCE;
        while net_level.plan_if_made().is_none() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(10));
        }
        assert!(net_level.plan_if_made().is_some() && release.send(()).is_ok());
    }
}
