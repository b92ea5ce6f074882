//! A bound on driving a stranger's run again. Within a file's limits, a level can be built to make that take twenty seconds.

use std::time::Duration;

use crate::platform::clock::Instant;

/// An ordinary run takes some milliseconds.
const FOR_STRANGERS: Duration = Duration::from_secs(4);

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub const NEVER: Self = Self(None);

    pub fn for_strangers() -> Self {
        Self::after(FOR_STRANGERS)
    }

    pub fn after(wait: Duration) -> Self {
        Self(Some(Instant::now() + wait))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    /// The items, for as long as it has not passed.
    pub fn cut<T: Copy>(self, items: &[T]) -> impl Iterator<Item = T> {
        items.iter().copied().take_while(move |_| !self.has_passed())
    }
}
