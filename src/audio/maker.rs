//! The music and the mix on one thread, which makes samples only when it is asked for them.

use std::sync::mpsc::{Receiver, channel};

use super::mixer::Mixer;
use super::music_queue;
use super::music_thread::{MusicRequest, MusicThread};
use super::orders::Dispatcher;
use super::signal::BLOCK_FRAMES;

pub struct SoundMaker {
    dispatcher: Dispatcher,
    requests: Receiver<MusicRequest>,
    music: MusicThread,
    mixer: Mixer,
    notices: Receiver<String>,
}

impl SoundMaker {
    pub fn new() -> Self {
        let (dispatcher, controls, requests) = Dispatcher::new(None);
        let (music_writer, music_reader) = music_queue::new();
        let (notice_writer, notices) = channel();
        let music = MusicThread::new(music_writer, None, notice_writer);
        Self { dispatcher, requests, music, mixer: Mixer::new(controls, music_reader), notices }
    }

    pub fn obey(&mut self, encoded_order: &[u8]) {
        self.dispatcher.obey(postcard::from_bytes(encoded_order).expect("an order from the same program"));
        for request in self.requests.try_iter() {
            self.music.serve(request);
        }
    }

    /// Forgets the effects that came while nobody listened, and fades in.
    pub fn restart(&mut self) {
        self.mixer.restart();
    }

    /// Left and right in turns, for this many frames or a few more.
    pub fn make(&mut self, frames: usize) -> Vec<f32> {
        let blocks = frames.div_ceil(BLOCK_FRAMES);
        // No more than is used, or one call would take far longer than the others.
        self.music.top_up_by(blocks);
        (0..blocks).flat_map(|_| self.mixer.render()).flatten().collect()
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::orders::Order;
    use crate::audio::signal::peak;
    use crate::audio::{AudioSettings, Cue, SAMPLE_RATE, SongSource, library};

    fn give(maker: &mut SoundMaker, order: &Order) {
        maker.obey(&postcard::to_stdvec(order).unwrap());
    }

    /// Of each tenth of a second.
    fn peaks(maker: &mut SoundMaker, seconds: usize) -> Vec<f32> {
        (0..10 * seconds).map(|_| peak(&maker.make(SAMPLE_RATE as usize / 10))).collect()
    }

    #[test]
    fn encoded_orders_give_effects_and_then_music_without_a_gap() {
        let mut maker = SoundMaker::new();
        let settings =
            AudioSettings { music_volume: 1.0, effects_volume: 1.0, muted: false, soundfont: None };
        give(&mut maker, &Order::Settings(settings));
        give(&mut maker, &Order::Cue(Cue::Fall));
        maker.restart();
        assert_eq!(peak(&peaks(&mut maker, 1)), 0.0);
        give(&mut maker, &Order::Cue(Cue::Boost));
        assert!(peak(&peaks(&mut maker, 1)) > 0.02);

        let missing = SongSource::File("/no/such.mid".into());
        give(&mut maker, &Order::Song(vec![missing, SongSource::BuiltIn(&library::LEVEL_SONGS[0])]));
        let music = peaks(&mut maker, 4);
        assert!(music[5..].iter().all(|&peak| peak > 0.01), "{music:?}");
        assert!(maker.take_notices()[0].contains("such.mid"));
    }
}
