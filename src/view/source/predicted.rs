//! A server's race as this player predicts it. The player's commands go into the prediction,
//! which the connection owns and corrects.

use super::{PendingCommand, TickOutput};
use crate::net::guest::Prediction;
use crate::net::protocol::{Designs, RacerResult, Results};
use crate::physics::tuning::TICK;
use crate::platform::clock::Instant;
use crate::race::Race;
use crate::ui::input::PlayerInput;
use crate::view::camera::Lens;
use crate::view::results::{Outcome, Row};
use crate::view::sample::RaceSample;
use crate::view::{COUNTDOWN_SECONDS, Entrant, LoadedLevel, RaceView};

pub struct PredictedRace {
    view: RaceView,
    pending: PendingCommand,
    /// As at the start, so that one who has left keeps theirs in the results.
    designs: Designs,
}

impl PredictedRace {
    /// It follows the player's own marble or, if they have none, the leader's.
    pub fn new(level: LoadedLevel, prediction: &Prediction, designs: &Designs, lens: Lens) -> Self {
        let lineup = &prediction.lineup;
        let entrants = lineup.seats.iter().map(|seat| Entrant::of_member(seat, designs)).collect();
        let start = RaceSample::of(prediction.race(), prediction.course(), &[]);
        let followed = lineup.own_seat.unwrap_or(start.standings[0]);
        let view = RaceView::group(level, &start, entrants, followed, lens);
        Self { view, pending: PendingCommand::default(), designs: designs.clone() }
    }

    pub fn view(&self) -> &RaceView {
        &self.view
    }

    pub fn followed_seat(&self) -> usize {
        self.view.followed
    }

    /// Goes `step` seats on, and past those who are out of the race.
    pub fn follow_next(&mut self, race: &Race, step: usize) {
        let racers = race.racers();
        let mut seats = (1..=racers.len()).map(|turns| (self.view.followed + turns * step) % racers.len());
        if let Some(seat) = seats.find(|&seat| !racers[seat].is_done()) {
            self.view.follow(seat);
        }
    }

    /// Runs the countdown, and then the ticks that are due.
    pub fn advance(&mut self, prediction: &mut Prediction, input: PlayerInput, lens: Lens) -> TickOutput {
        let seconds = prediction.seconds();
        self.pending.update(PlayerInput { gives_up: input.gives_up && seconds > 0.0, ..input });
        let mut step_costs = Vec::new();
        while prediction.is_step_due() {
            let started = Instant::now();
            let events = prediction.step(self.pending.take());
            step_costs.push(started.elapsed());
            self.view.tick(
                &RaceSample::of(prediction.race(), prediction.course(), &events)
                    .moved_by(prediction.offsets()),
                lens,
            );
        }
        let tick = prediction.race().tick();
        if tick.0 == 0 && -seconds < COUNTDOWN_SECONDS {
            self.view.count_down(-seconds);
        }
        self.view.share = ((seconds - tick.seconds()) / TICK).clamp(0.0, 1.0);
        TickOutput { cues: self.view.take_cues(), step_costs }
    }

    /// The server's results, whatever was predicted. `race` says how far those without a time came.
    pub fn official_rows(&self, results: &Results, race: &Race) -> Vec<Row> {
        let row = |(index, place): (usize, &RacerResult)| {
            let reached = race.racers().get(place.seat).map_or(0.0, |racer| self.view.progress(racer));
            let first_with_same_time =
                results.places.iter().position(|other| other.time.is_some() && other.time == place.time);
            Row {
                seat: place.seat,
                place: 1 + first_with_same_time.unwrap_or(index),
                entrant: Entrant::of_member(&place.entrant, &self.designs),
                outcome: match place.time {
                    Some(time) => Outcome::Finished(time),
                    None if place.has_left => Outcome::Left,
                    None => Outcome::TimedOut(reached),
                },
                points: None,
            }
        };
        results.places.iter().enumerate().map(row).collect()
    }
}
