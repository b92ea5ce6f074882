//! The camera behind a marble on its way, judged by where each point falls in the picture and by lines of sight.

use std::iter::repeat_n;
use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::rig::Rig;
use super::tests::shows;
use super::{Chase, Lens, Surroundings};
use crate::ground::FIELD;
use crate::level::{Level, built_in};
use crate::physics::Push;
use crate::physics::tuning::{TICK, TICKS_PER_SECOND};
use crate::race::{Command, Course, Race, Status};
use crate::render::Camera;
use crate::store::author_runs;
use crate::store::standing::Stop;
use crate::view::animation::MarblePose;
use crate::view::testing::{field_with, level_of};

const SECOND: usize = TICKS_PER_SECOND as usize;

#[derive(Clone, Copy)]
struct Frame {
    seconds: f64,
    marble: MarblePose,
    camera: Camera,
}

/// A run up to its finish or its first fall.
struct Film {
    course: Course,
    frames: Vec<Frame>,
}

impl Film {
    fn new(level: &Level, lens: Lens, mut driver: impl FnMut(&Course, &Race) -> Option<Command>) -> Self {
        let course = Course::new(level).unwrap();
        let mut race = Race::solo(&course);
        let around = |race: &Race| Surroundings {
            ground: race.ground(&course),
            rings: &course.rings()[race.first().rings_taken()..],
        };
        let mut chase = Chase::settled(around(&race), lens, MarblePose::at_rest(course.start().position));
        let mut frames = Vec::new();
        while let Some(command) = driver(&course, &race) {
            race.step(&course, &[command]);
            if race.first().status != Status::Racing {
                break;
            }
            let now = race.first().marble;
            let marble = MarblePose {
                velocity: now.velocity,
                is_grounded: now.footing.is_some(),
                ..MarblePose::at_rest(now.position)
            };
            chase.follow(around(&race), lens, marble.position, marble);
            frames.push(Frame { seconds: race.tick().seconds(), marble, camera: chase.camera(1.0) });
        }
        Self { course, frames }
    }

    fn of_commands(level: &Level, lens: Lens, commands: impl IntoIterator<Item = Command>) -> Self {
        let mut commands = commands.into_iter();
        Self::new(level, lens, |_, _| commands.next())
    }

    fn holding_up(level: &Level, seconds: usize) -> Self {
        Self::of_commands(level, Lens::default(), repeat_n(Push::new(0.0, 1.0).into(), seconds * SECOND))
    }

    /// Heads for each ring at this speed, until the last is taken.
    fn through_rings(level: &Level, speed: f64) -> Self {
        let film = Self::new(level, Lens::default(), |course, race| {
            let marble = race.first().marble;
            let ring = course.rings().get(race.first().rings_taken())?;
            let wanted = (ring.center - marble.position.xy()).normalize()
                * speed.min(150.0 + 1.5 * ring.center.distance(marble.position.xy()));
            let push = ((wanted - marble.velocity.xy()) / 100.0).clamp_length_max(1.0);
            Some(Push::new(push.x, push.y).into())
        });
        let last = film.course.rings().last().unwrap();
        assert!(film.frames.last().unwrap().marble.position.xy().distance(last.center) <= last.radius);
        film
    }

    fn shows(&self, frame: &Frame, point: DVec3) -> bool {
        shows(&self.course.ground_at(frame.seconds), frame.camera, point)
    }

    /// The share of the frames that show where the marble is so many ticks later.
    fn share_showing(&self, ticks_later: usize) -> f64 {
        let pairs = Vec::from_iter(self.frames.iter().zip(&self.frames[ticks_later..]).step_by(4));
        let shown = pairs.iter().filter(|(frame, later)| self.shows(frame, later.marble.position));
        shown.count() as f64 / pairs.len() as f64
    }

    #[track_caller]
    fn assert_sound(&self, name: &str) {
        for pair in self.frames.windows(2) {
            let Frame { seconds, marble, camera } = pair[1];
            let before = pair[0].camera;
            let place = format!("{name} at {:.0}", marble.position);
            let floor = self.course.ground_at(seconds).height(camera.eye.xy().clamp(-FIELD, FIELD));
            assert!(camera.eye.z > floor + 10.0, "{place}: it is in the ground");
            let stride = camera.eye - before.eye;
            assert!(stride.length().min(stride.distance(marble.velocity * TICK)) < 25.0, "{place}: it jumps");
            let ahead = camera.target - camera.eye;
            let swerve = ahead.angle_between(before.target - before.eye).to_degrees();
            assert!(swerve < 1.5, "{place}: it swerves by {swerve:.1}°");
            assert!(ahead.x.abs() < 0.2 * ahead.y, "{place}: it turns");
            let seen = camera.view(UVec2::new(640, 480)).clip(marble.position);
            assert!(seen.xy().abs().max_element() < 0.95 * seen.z, "{place}: the marble is out of view");
        }
    }
}

#[test]
fn along_the_five_levels_it_keeps_near_its_usual_place_behind_the_marble() {
    for (index, built_in) in built_in::levels().iter().enumerate() {
        let film = Film::of_commands(&built_in.level, Lens::default(), author_runs::built_in_commands(index));
        film.assert_sound(&format!("level {}", index + 1));
        let usual = Rig::new(Lens::default(), 0.0).boom;
        let is_usual = |frame: &&Frame| (frame.camera.eye - frame.marble.position).distance(usual) < 100.0;
        let share = film.frames.iter().filter(is_usual).count() as f64 / film.frames.len() as f64;
        assert!(share > 0.95, "level {}: {share:.2}", index + 1);
    }
}

#[test]
fn down_a_steep_hill_it_shows_the_marble_and_the_next_half_second() {
    for hill in ["0 -6000 6000 -2000", "0 -6000 4000 -3000", "0 -6000 3000 -4000", "0 -6000 1500 -1500"] {
        let film = Film::holding_up(&level_of(&[hill], ""), 12);
        film.assert_sound(hill);
        let [marble, way] = [0, SECOND / 2].map(|ticks| film.share_showing(ticks));
        assert!(marble == 1.0 && way > 0.97, "{hill}: {marble:.2} and {way:.2}");
    }
}

#[test]
fn it_keeps_up_with_a_boost_in_any_direction_and_up_a_long_hill() {
    for (bumps, heading) in [(&[][..], 90), (&[], 135), (&[], 180), (&["0 1700 1500 -700"], 0)] {
        let level = level_of(bumps, &format!("start -650 0\nboost -650 0 200 {heading}"));
        let film = Film::of_commands(&level, Lens::default(), repeat_n(Command::default(), 3 * SECOND));
        film.assert_sound(&format!("a boost at {heading}°"));
        let later = Film { frames: film.frames[SECOND / 2..].to_vec(), ..film };
        assert!(later.share_showing(SECOND / 3) > 0.9, "{heading}°");
    }
}

#[test]
fn through_a_jump_it_shows_the_landing() {
    for (start, height) in [(-4080, 1500), (-4300, 1500), (-5900, 1500), (-5900, 700), (-4300, 300)] {
        let name = format!("{height} from {start}");
        let film = Film::holding_up(&field_with(&format!("start 0 {start}\nspring 0 -4000 60 {height}")), 9);
        film.assert_sound(&name);
        let launch = film.frames.iter().position(|frame| frame.marble.velocity.z > 100.0).unwrap();
        let is_down = |frame: &Frame| frame.marble.position.z < 40.0;
        let flight = Vec::from_iter(film.frames[launch + 10..].iter().take_while(|frame| !is_down(frame)));
        let landing = flight.last().unwrap().marble.position;
        let shown = flight.iter().filter(|frame| film.shows(frame, landing)).count();
        assert!(shown == flight.len() && shown > SECOND, "{name}: {shown} of {}", flight.len());
    }
}

#[test]
fn so_it_does_through_any_lens_and_in_the_last_second_of_a_jump_sideways_or_back() {
    let near = Lens { fov: 30.0, distance: 0.5, height: 0.6, is_calm: true, ..Lens::default() };
    let far = Lens { fov: 100.0, distance: 2.5, height: 2.5, ..Lens::default() };
    for lens in [near, Lens::default(), far] {
        for (way, spring) in [(DVec2::Y, "-600 600"), (DVec2::X, "-500 0"), (DVec2::NEG_Y, "-600 -500")] {
            let level = field_with(&format!("start -600 0\nspring {spring} 40 1500"));
            let film = Film::new(&level, lens, |_, race| {
                let marble = race.first().marble;
                let has_landed = race.tick().seconds() > 2.0 && marble.position.z < 40.0;
                (!has_landed).then(|| {
                    if marble.footing.is_some() { Push::new(way.x, way.y) } else { Push::NONE }.into()
                })
            });
            let name = format!("toward {way} with {lens:?}");
            film.assert_sound(&name);
            let landing = film.frames.last().unwrap().marble.position;
            let shown = film.frames.iter().rev().take_while(|frame| film.shows(frame, landing)).count();
            assert!(film.frames.len() > 3 * SECOND && shown > SECOND, "{name}: {shown}");
        }
    }
}

#[test]
fn it_shows_a_way_that_runs_across_the_course_and_back() {
    let rings = "start -550 0\nring 500 0 80\nring 500 -2200 80\nring -500 -2200 80\nring -500 -3000 80\nring 300 -1500 80";
    let wall = Vec::from_iter((-7..=2).map(|step| format!("{} -250 130 -170", 100 * step)));
    let wall = Vec::from_iter(wall.iter().map(String::as_str));
    for (name, bumps, speed) in [("open", &[][..], 700.0), ("slow", &[], 300.0), ("walled", &wall, 500.0)] {
        let film = Film::through_rings(&level_of(bumps, rings), speed);
        film.assert_sound(name);
        let [marble, way] = [0, 3 * SECOND / 5].map(|ticks| film.share_showing(ticks));
        assert!(marble == 1.0 && way > 0.98, "{name}: {marble:.2} and {way:.2}");
    }
}

#[test]
fn a_marble_that_stands_sees_a_near_ring_on_any_side() {
    for eighth in 0..8 {
        let ring = DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4) * 480.0;
        let level = field_with(&format!("start 0 0\nring {:.0} {:.0} 60", ring.x, ring.y));
        let film = Film::of_commands(&level, Lens::default(), [Command::default()]);
        let frame = &film.frames[0];
        assert!(
            film.shows(frame, ring.extend(20.0)) && film.shows(frame, frame.marble.position),
            "{ring:.0}"
        );
    }
}

fn standing_before(mover: &str) -> Film {
    let level: Arc<Level> = field_with(&format!("start 0 0\n{mover}"));
    Film::of_commands(&level, Lens::default(), repeat_n(Command::default(), 5 * SECOND))
}

#[test]
fn it_stands_still_above_a_hill_that_moves_under_it() {
    for mover in ["slide 0 -330 200 -260 500 0 2", "pulse 0 -300 250 -900 3", "slide 0 -700 180 -500 0 400 4"]
    {
        let film = standing_before(mover);
        film.assert_sound(mover);
        let heights = Vec::from_iter(film.frames.iter().map(|frame| frame.camera.eye.z));
        assert!(heights.iter().all(|height| (height - heights[0]).abs() < 3.0), "{mover}: it bobs");
    }
    assert_eq!(standing_before("slide 0 -330 200 -260 500 0 2").share_showing(0), 1.0);
}

#[test]
fn it_rises_once_for_a_whole_row_of_moving_hills() {
    // Each is out of the way as the marble passes, and then closes in behind it.
    let rows = (0..6).map(|row| format!("slide 420 {} 190 -330 200 0 1 0.{row}\n", -3000 + 800 * row));
    let film = Film::holding_up(&field_with(&rows.collect::<String>()), 16);
    film.assert_sound("the row");
    let among = film.frames.iter().filter(|frame| (-2400.0..1000.0).contains(&frame.marble.position.y));
    let heights = Vec::from_iter(among.map(|frame| frame.camera.eye.z));
    let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
    assert!(
        lowest > 300.0 && heights.iter().all(|height| height - lowest < 30.0),
        "from {lowest:.0}: {heights:.0?}"
    );
    assert!(film.frames.last().unwrap().camera.eye.z < 220.0, "it comes down again");
}

#[test]
fn hills_that_pile_up_cannot_swallow_it() {
    let film = standing_before(&"pulse 0 -300 250 -300 4\n".repeat(3));
    film.assert_sound("three on one place");
}

#[test]
fn reversing_raises_it_and_pulls_it_back_and_the_lens_sets_its_height_and_zoom() {
    let course = Course::new(&field_with("")).unwrap();
    let at = |lens: Lens, speed: f64| {
        let marble = MarblePose { velocity: DVec3::Y * speed, ..MarblePose::at_rest(DVec3::Z * 20.0) };
        Chase::settled(Surroundings { ground: course.still_ground(), rings: &[] }, lens, marble).camera(1.0)
    };
    let lens = Lens::default();
    let still = at(lens, 0.0);
    let reversing = at(lens, -400.0);
    assert!(reversing.eye.z > still.eye.z + 150.0 && reversing.eye.y < still.eye.y - 150.0);
    assert!(at(lens, 900.0).fov > lens.fov + 5.0);
    assert_eq!(at(Lens { is_calm: true, ..lens }, 900.0).fov, lens.fov);
    assert!(at(Lens { height: 2.0, ..lens }, 0.0).eye.distance(still.eye + DVec3::Z * 185.0) < 1.0);
}

#[test]
fn on_a_phone_that_is_upright_the_way_to_the_side_stays_in_the_picture() {
    let window = UVec2::new(390, 750);
    let lens = Lens { fov: 95.0, aspect: 390.0 / 750.0, ..Lens::default() };
    for name in ["Croquet", "Love Knot", "Billiards"] {
        let stop = Stop::all().find(|stop| stop.built_in().listed.name == name).unwrap();
        let commands = author_runs::built_in_commands(stop.built_in_index());
        let share_showing = |lens| {
            let frames = Film::of_commands(&stop.built_in().level, lens, commands.clone()).frames;
            let is_in_picture = |frame: &Frame, point| {
                let seen = frame.camera.view(window).clip(point);
                seen.xy().abs().max_element() < seen.z
            };
            assert!(frames.iter().all(|frame| is_in_picture(frame, frame.marble.position)), "{name}");
            let pairs = frames.iter().zip(&frames[SECOND..]);
            let shown = pairs.filter(|(frame, later)| is_in_picture(frame, later.marble.position));
            shown.count() as f64 / (frames.len() - SECOND) as f64
        };
        let [upright, as_if_wide] = [lens, Lens { aspect: Lens::WIDEST_ASPECT, ..lens }].map(share_showing);
        assert!(upright > as_if_wide + 0.02, "{name}: {upright} against {as_if_wide}");
    }
}
