//! A race that is simulated here, of one player against the clock or of players and rivals.
//! Each player has their own input and their own view.

use std::sync::Arc;

use super::ticker::Ticker;
use super::{PendingCommand, TickOutput};
use crate::audio::{Cue, Rolling};
use crate::physics::Push;
use crate::platform::clock::Instant;
use crate::race::rival::Rival;
use crate::race::{Command, Course, Event, Race, Racer};
use crate::render::Scene;
use crate::store::designs::Design;
use crate::store::replay::{Replay, Splits};
use crate::ui::input::{Input, PlayerInput};
use crate::view::camera::Lens;
use crate::view::race_view::{Split, Style};
use crate::view::sample::RaceSample;
use crate::view::{Entrant, LoadedLevel, Overlays, RaceView};

struct Player {
    view: RaceView,
    pending: PendingCommand,
    /// Those of a timed race, up to its end, for the replay.
    commands: Vec<Command>,
    splits: Splits,
    /// The run that the splits are measured against.
    reference: Option<Arc<Replay>>,
}

pub struct LiveRace {
    course: Arc<Course>,
    race: Race,
    ticker: Ticker,
    /// They have the first seats, and the rivals have the rest.
    players: Vec<Player>,
    rivals: Vec<Rival>,
}

impl LiveRace {
    /// `race` has one marble.
    pub fn solo(level: &LoadedLevel, course: Arc<Course>, race: Race, lens: Lens) -> Self {
        let view = RaceView::solo(level.clone(), &RaceSample::of(&race, &course, &[]), lens);
        Self::new(course, race, vec![view])
    }

    /// Gives the first player's marble a design.
    pub fn with_design(mut self, design: Design) -> Self {
        for player in &mut self.players {
            let entrant = &mut player.view.marbles[0].entrant;
            *entrant = entrant.clone().with_design(design);
        }
        self
    }

    /// There is an entrant for each seat, and the first `players` of them are people.
    pub fn group(
        level: &LoadedLevel,
        course: Arc<Course>,
        race: Race,
        entrants: &[Entrant],
        players: usize,
        lens: Lens,
    ) -> Self {
        let start = RaceSample::of(&race, &course, &[]);
        let view = |seat| RaceView::group(level.clone(), &start, entrants.to_vec(), seat, lens);
        Self::new(course, race, (0..players).map(view).collect())
    }

    fn new(course: Arc<Course>, race: Race, views: Vec<RaceView>) -> Self {
        let players =
            views.into_iter().zip(race.racers()).map(|(view, racer)| Player::new(view, racer)).collect();
        Self { course, race, ticker: Ticker::default(), players, rivals: Vec::new() }
    }

    /// For the seats after the players'. Until then, those marbles are not pushed.
    pub fn seat_rivals(&mut self, rivals: Vec<Rival>) {
        self.rivals = rivals;
    }

    pub fn has_rivals(&self) -> bool {
        !self.rivals.is_empty()
    }

    /// Measures a player's splits against this run, and draws `ghost` beside their marble.
    pub fn compare_with(
        &mut self,
        player: usize,
        reference: Option<Arc<Replay>>,
        ghost: Option<Arc<Replay>>,
    ) {
        self.players[player].reference = reference;
        self.players[player].view.ghost = ghost;
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn has_started(&self) -> bool {
        self.race.tick().0 > 0
    }

    pub fn view(&self, player: usize) -> &RaceView {
        &self.players[player].view
    }

    /// Of all the players' marbles.
    pub fn rolling(&self) -> Rolling {
        self.players
            .iter()
            .map(|player| player.view.rolling())
            .reduce(Rolling::mixed_with)
            .unwrap_or_default()
    }

    /// What a player did in each tick of a timed race.
    pub fn commands(&self, player: usize) -> &[Command] {
        &self.players[player].commands
    }

    /// One for each player.
    pub fn scenes(&self, overlays: Overlays) -> Vec<Scene> {
        self.players.iter().map(|player| player.view.scene(overlays)).collect()
    }

    /// While no ticks pass, so that a change of window or settings does not wait for the next.
    pub fn rest(&mut self, lens: Lens) {
        for player in &mut self.players {
            player.view.rest(lens);
        }
    }

    /// Counts down to the start, with this many seconds to go.
    pub fn count_down(&mut self, seconds_to_go: f64) -> TickOutput {
        for player in &mut self.players {
            player.view.count_down(seconds_to_go);
        }
        TickOutput { cues: self.take_cues(), ..TickOutput::default() }
    }

    pub fn is_anyone_pushing(&self, input: &Input) -> bool {
        let mut steerings = input.players[..self.players.len()].iter().map(|player| player.steering);
        steerings.any(|steering| Push::new(steering.x, steering.y) != Push::NONE)
    }

    /// Runs one tick at once, so that the push that starts the clock counts, however short it was.
    pub fn start(&mut self, input: &Input, lens: Lens) -> TickOutput {
        for (index, player) in self.players.iter_mut().enumerate() {
            player.pending.update(PlayerInput { gives_up: false, ..input.players[index] });
        }
        self.run(1, lens)
    }

    pub fn advance(&mut self, seconds: f64, input: &Input, lens: Lens) -> TickOutput {
        let ticks = self.ticker.advance(seconds);
        for (index, player) in self.players.iter_mut().enumerate() {
            player.pending.update(input.players[index]);
            player.view.share = self.ticker.share();
        }
        self.run(ticks, lens)
    }

    /// The rivals race on unseen, to the same results. The race must be a timed one.
    pub fn skip_to_the_end(&mut self) {
        while !self.race.is_over() {
            self.step(vec![Command::default(); self.players.len()]);
        }
    }

    /// Goes on as practice on another version of the level.
    pub fn change_level(&mut self, level: &LoadedLevel, course: Arc<Course>) {
        self.race.carry_over(&course);
        self.course = course;
        let now = RaceSample::of(&self.race, &self.course, &[]);
        for player in &mut self.players {
            player.reference = None;
            player.view.change_level(level.clone(), &now);
        }
    }

    fn run(&mut self, ticks: u32, lens: Lens) -> TickOutput {
        let mut step_costs = Vec::new();
        for _ in 0..ticks {
            let is_on_record = self.race.is_timed() && !self.race.is_over();
            let commands = Vec::from_iter(self.players.iter_mut().map(|player| player.pending.take()));
            let started = Instant::now();
            let events = self.step(commands.clone());
            step_costs.push(started.elapsed());

            let sample = RaceSample::of(&self.race, &self.course, &events);
            for (seat, player) in self.players.iter_mut().enumerate() {
                player.view.tick(&sample, lens);
                if is_on_record {
                    player.commands.push(commands[seat]);
                    player.take_split(&self.race, seat);
                }
            }
        }
        TickOutput { cues: self.take_cues(), step_costs }
    }

    /// `commands` are the players'.
    fn step(&mut self, mut commands: Vec<Command>) -> Vec<Event> {
        for rival in &mut self.rivals {
            let seat = commands.len();
            commands.push(rival.command(&self.course, &self.race, seat));
        }
        self.race.step(&self.course, &commands)
    }

    /// What several views make at once, such as the countdown, is heard once.
    fn take_cues(&mut self) -> Vec<Cue> {
        let mut mix = Vec::new();
        for player in &mut self.players {
            let mut cues = player.view.take_cues();
            cues.retain(|cue| !mix.contains(cue));
            mix.extend(cues);
        }
        mix
    }
}

impl Player {
    fn new(view: RaceView, racer: &Racer) -> Self {
        // A test drive may begin beyond some splits, which are then no news.
        let mut splits = Splits::default();
        while splits.update(&view.level.terrain.level, racer).is_some() {}
        Self { view, pending: PendingCommand::default(), commands: Vec::new(), splits, reference: None }
    }

    fn take_split(&mut self, race: &Race, seat: usize) {
        if self.view.style == Style::Solo
            && let Some(mark) = self.splits.update(&self.view.level.terrain.level, &race.racers()[seat])
        {
            let gap = self.reference.as_ref().and_then(|run| self.splits.gap(&run.splits, mark));
            self.view.announce_split(Split { clock: self.splits.times[mark].seconds(), gap });
        }
    }
}
