//! The queue that carries music from the thread that synthesises it to the device's callback.
//! It runs well ahead, to ride out a busy machine, and yet a change of song is heard at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rtrb::{Consumer, Producer, RingBuffer};

use super::signal::{BLOCK_SECONDS, Block, SILENCE, ramp};

/// Half a second.
const LEAD_BLOCKS: usize = 375;
/// A new take is announced once this much of it waits (0.1 s), so that it cannot run dry as it starts.
const HEAD_START_BLOCKS: usize = 75;
const FADE_OUT_SECONDS: f32 = 0.06;

/// Blocks belong to a take: a stretch of music that is cut short when the next one is ready.
struct TakeBlock {
    take: u32,
    block: Block,
}

pub struct FeedWriter {
    queue: Producer<TakeBlock>,
    take: u32,
    announced_take: Arc<AtomicU32>,
}

pub struct FeedReader {
    queue: Consumer<TakeBlock>,
    announced_take: Arc<AtomicU32>,
    /// Falls from 1 to 0 while an old take fades.
    old_take_gain: f32,
}

pub fn feed() -> (FeedWriter, FeedReader) {
    let (producer, consumer) = RingBuffer::new(LEAD_BLOCKS + 4 * HEAD_START_BLOCKS);
    let announced_take = Arc::new(AtomicU32::new(0));
    let writer = FeedWriter { queue: producer, take: 0, announced_take: Arc::clone(&announced_take) };
    (writer, FeedReader { queue: consumer, announced_take, old_take_gain: 1.0 })
}

impl FeedWriter {
    /// Drops what is waiting in favour of `music`.
    pub fn cut_to(&mut self, music: impl Iterator<Item = Block>) {
        self.take += 1;
        self.write(music, HEAD_START_BLOCKS);
        self.announced_take.store(self.take, Ordering::Release);
    }

    pub fn top_up(&mut self, music: impl Iterator<Item = Block>) {
        let waiting = self.queue.buffer().capacity() - self.queue.slots();
        self.write(music, LEAD_BLOCKS.saturating_sub(waiting));
    }

    fn write(&mut self, music: impl Iterator<Item = Block>, most: usize) {
        for block in music.take(most.min(self.queue.slots())) {
            // There is room: the slots were counted, and only the reader can change the count, upward.
            self.queue.push(TakeBlock { take: self.take, block }).ok();
        }
    }
}

impl FeedReader {
    /// The next block, or silence if there is none. Never waits.
    pub fn read(&mut self) -> Block {
        let announced_take = self.announced_take.load(Ordering::Acquire);
        while let Ok(TakeBlock { take, mut block }) = self.queue.pop() {
            if take >= announced_take {
                self.old_take_gain = 1.0;
                return block;
            }
            if self.old_take_gain > 0.0 {
                let faded = (self.old_take_gain - BLOCK_SECONDS / FADE_OUT_SECONDS).max(0.0);
                ramp(&mut block, self.old_take_gain, faded);
                self.old_take_gain = faded;
                return block;
            }
        }
        SILENCE
    }
}
