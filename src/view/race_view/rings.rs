//! The rings as they are taken: the word, the note and the sparks for each, and the gaps in a group.

use super::{Message, RaceView, Split, Style};
use crate::audio::Cue;
use crate::race::EventKind;
use crate::view::sample::RaceSample;

pub struct RingLog {
    /// The most that the followed marble has had, so that one which is predicted twice is heard once.
    pub announced: usize,
    /// When any marble first took each ring; `None` if that was before the view began.
    first_taken: Vec<Option<f64>>,
}

impl RingLog {
    pub fn new(start: &RaceSample, followed: usize) -> Self {
        Self { announced: start.marbles[followed].rings_taken, first_taken: vec![None; most_rings(start)] }
    }
}

impl RaceView {
    /// The followed marble's, and the level's.
    pub(in crate::view) fn rings_taken_of(&self) -> (usize, usize) {
        (self.own().sample.rings_taken, self.level.waypoints.rings().len())
    }

    pub(super) fn watch_rings(&mut self, now: &RaceSample) {
        let first_taken = &mut self.rings.first_taken;
        first_taken.resize(first_taken.len().max(most_rings(now)), Some(now.seconds));
        while self.rings.announced < self.own().sample.rings_taken {
            self.announce_ring(self.rings.announced, now.seconds);
            self.rings.announced += 1;
        }
    }

    fn announce_ring(&mut self, ring: usize, seconds: f64) {
        let number = ring + 1;
        let of = self.level.waypoints.rings().len();
        // Alone, the split comes from the source, which knows the run that is raced against.
        let split = (self.style == Style::Group).then(|| {
            let behind = self.rings.first_taken[ring].map(|first| seconds - first);
            Split { clock: seconds, gap: behind.filter(|&gap| gap > 0.0) }
        });
        self.message = Some((Message::Ring { number, split }, 0.0));
        self.cues.push(Cue::Ring { number, of });
        if number == of {
            self.cues.push(Cue::FinishOpened);
        }
        let marble = self.own().sample;
        self.particles.ring(marble.position, marble.velocity);
        self.log(EventKind::RingTaken { ring });
    }
}

fn most_rings(race: &RaceSample) -> usize {
    race.marbles.iter().map(|marble| marble.rings_taken).max().unwrap_or(0)
}
