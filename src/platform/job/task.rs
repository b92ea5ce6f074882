//! Work that may take seconds. It is plain data, and so is its result, so that a browser can send it to a worker.

use std::future::Future;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Job, Reporter, Results, Wake, Work};

/// A new one also needs a line in `app/web/worker.rs`.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    /// Its thread's name, and how a worker knows it.
    const NAME: &str;
    type Output: Serialize + DeserializeOwned + Send + 'static;

    fn run(
        self,
        reporter: Reporter,
        give_early: impl FnOnce(Self::Output) + Send,
    ) -> impl Future<Output = Self::Output> + Send;
}

impl<T: Send + 'static> Job<T> {
    /// `finish` makes each result of the task's output. It may use files, which a worker cannot.
    pub fn start_task<Given: Task>(
        wake: &Wake,
        task: Given,
        finish: impl Fn(Given::Output) -> T + Send + Sync + 'static,
    ) -> Self {
        let (job, results) = Self::without_work(wake);
        let completion = Arc::new(Completion { results, finish });
        cfg_select! {
            web => { job.on_worker(task, completion) }
            _ => { job.on_thread(Given::NAME, completion.work(task)) }
        }
    }
}

/// What becomes of a task's output.
pub(super) struct Completion<T, Finish> {
    pub results: Results<T>,
    pub finish: Finish,
}

impl<T: Send + 'static, Finish: Send + Sync + 'static> Completion<T, Finish> {
    pub fn work<Given: Task>(self: Arc<Self>, task: Given) -> Work
    where
        Finish: Fn(Given::Output) -> T,
    {
        Box::pin(async move {
            let Self { results, finish } = &*self;
            let output = task.run(results.reporter.clone(), |early| results.give_early(finish(early))).await;
            results.give(finish(output));
        })
    }
}
