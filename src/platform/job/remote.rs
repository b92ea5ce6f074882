//! A task that is done by another copy of the game: the messages between the two, and each one's part.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::task::Completion;
use super::{Job, Task, Wake};

#[derive(Serialize, Deserialize)]
enum Message<Output> {
    Progress(f64),
    Early(Output),
    Done(Output),
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always has an encoding")
}

#[cfg(web)]
impl<T: Send + 'static> Job<T> {
    pub(super) fn on_worker<Given, Finish>(
        mut self,
        task: Given,
        completion: Arc<Completion<T, Finish>>,
    ) -> Self
    where
        Given: Task,
        Finish: Fn(Given::Output) -> T + Send + Sync + 'static,
    {
        let listener = Arc::clone(&completion);
        let wake = Arc::clone(&self.shared.wake);
        let hear = move |message: Option<Vec<u8>>| match message {
            Some(message) => listener.hear(&message),
            None => wake(),
        };
        let worker = crate::platform::web::worker::Worker::start(Given::NAME, encode(&task), hear);
        self.runner = super::Runner::Worker(worker, completion.work(task));
        self
    }
}

impl<T, Finish> Completion<T, Finish> {
    fn hear<Output: DeserializeOwned>(&self, message: &[u8])
    where
        Finish: Fn(Output) -> T,
    {
        match postcard::from_bytes(message).expect("a message from the same program") {
            Message::Progress(share) => _ = self.results.reporter.report(share),
            Message::Early(output) => self.results.give_early((self.finish)(output)),
            Message::Done(output) => self.results.give((self.finish)(output)),
        }
    }
}

/// The worker's part: each call works for one slice, and gives the messages that came of it. `None` is the end.
pub type Slices = Box<dyn FnMut() -> Option<Vec<Vec<u8>>>>;

pub fn slices_of<Given: Task>(encoded: &[u8]) -> Slices {
    let task: Given = postcard::from_bytes(encoded).expect("a task from the same program");
    let unheard: Wake = Arc::new(|| {});
    let (job, results) = Job::without_work(&unheard);
    let mut job = job.in_slices(Arc::new(Completion { results, finish: |output| output }).work(task));
    Box::new(move || {
        if job.is_over() {
            return None;
        }
        super::begin_frame();
        let before = job.progress();
        let done = job.take().map(Message::Done);
        let progress = (job.progress() != before).then(|| Message::Progress(job.progress()));
        let messages = [progress, job.take_early().map(Message::Early), done];
        Some(messages.iter().flatten().map(encode).collect())
    })
}

/// The early and the last result of a task that has gone the whole way to a worker and back.
#[cfg(test)]
pub fn round_trip<Given: Task>(task: &Given) -> (Option<Given::Output>, Option<Given::Output>) {
    let unheard: Wake = Arc::new(|| {});
    let (mut job, results) = Job::without_work(&unheard);
    let completion = Completion { results, finish: |output: Given::Output| output };
    for message in std::iter::from_fn(slices_of::<Given>(&encode(task))).flatten() {
        completion.hear(&message);
    }
    (job.take_early(), job.take())
}
