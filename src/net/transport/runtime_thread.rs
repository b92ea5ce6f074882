//! A thread with a runtime of its own, which is asked to stop and waited for when it is dropped.

use std::io;
use std::thread::{self, JoinHandle};

use tokio::runtime::Runtime;
use tokio::sync::oneshot;

pub struct RuntimeThread<Output = ()> {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<Output>>,
}

impl<Output: Send + 'static> RuntimeThread<Output> {
    /// `run` must return soon after its receiver has.
    pub fn start(
        name: &str,
        runtime: Runtime,
        run: impl FnOnce(&Runtime, oneshot::Receiver<()>) -> Output + Send + 'static,
    ) -> io::Result<Self> {
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            let output = run(&runtime, stopped);
            runtime.shutdown_background();
            output
        })?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl<Output> RuntimeThread<Output> {
    /// `None` if it has crashed, or was stopped before.
    pub fn stop(&mut self) -> Option<Output> {
        self.stop = None;
        self.thread.take()?.join().ok()
    }
}

impl<Output> Drop for RuntimeThread<Output> {
    fn drop(&mut self) {
        self.stop();
    }
}
