//! A cache whose values are worked out in the background, one at a time.
//! Nothing is queued, so scrolling past hundreds of levels leaves no work behind.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Job, Wake};

pub struct JobCache<Key, Value> {
    /// The oldest first.
    done: VecDeque<(Key, Value)>,
    /// More than a frame ever asks for.
    capacity: usize,
    running: Option<(Key, Job<Value>)>,
    wake: Wake,
}

impl<Key: PartialEq, Value: Send + 'static> JobCache<Key, Value> {
    pub fn new(capacity: usize, wake: &Wake) -> Self {
        Self { done: VecDeque::new(), capacity, running: None, wake: Arc::clone(wake) }
    }

    /// Ask again each frame until there is an answer. The first to ask while no work is running has its work done.
    pub fn get(&mut self, key: Key, work: impl FnOnce() -> Value + Send + 'static) -> Option<&mut Value> {
        self.get_from(key, |wake| Job::start(wake, work))
    }

    /// As [`Self::get`], for any kind of job.
    pub fn get_from(&mut self, key: Key, start: impl FnOnce(&Wake) -> Job<Value>) -> Option<&mut Value> {
        self.collect();
        let found = self.done.iter_mut().find(|(done, _)| *done == key);
        if found.is_none() && self.running.is_none() {
            self.running = Some((key, start(&self.wake)));
        }
        found.map(|(_, value)| value)
    }

    pub fn clear(&mut self) {
        self.done.clear();
        self.running = None;
    }

    fn collect(&mut self) {
        let Some((key, mut job)) = self.running.take() else { return };
        match job.take() {
            Some(value) => self.done.push_back((key, value)),
            None if job.is_over() => {}
            None => self.running = Some((key, job)),
        }
        if self.done.len() > self.capacity {
            self.done.pop_front();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn what_is_asked_for_meanwhile_is_not_queued_and_the_oldest_is_forgotten() {
        let (woken, wakes) = channel();
        let (release, released) = channel();
        let wake: Wake = Arc::new(move || woken.send(()).unwrap());
        let mut cache = JobCache::new(1, &wake);
        assert_eq!(cache.get(1, move || released.recv().unwrap()), None);
        assert_eq!(cache.get(2, || "passed by"), None);
        release.send("one").unwrap();
        wakes.recv().unwrap();
        assert_eq!(cache.get(1, || "again"), Some(&mut "one"));
        assert_eq!(cache.get(2, || "two"), None);
        wakes.recv().unwrap();
        assert_eq!(cache.get(2, || "again"), Some(&mut "two"));
        assert_eq!(cache.done.len(), 1);
    }
}
