//! When each line comes up on the way to its element, and that it comes only once.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::level::Level;
use crate::store::testing::{replay_of, up};
use crate::view::camera::Lens;
use crate::view::source::RecordedRace;
use crate::view::testing::{field_with, level_of};

const FRAME: f64 = 0.1;

fn newcomer() -> Progress {
    Progress::new(Path::new("unused"))
}

/// For each frame of a run that holds Up: the marble's y, and the lines on show.
fn drive(level: &Arc<Level>, seconds: usize, progress: &mut Progress) -> Vec<(f64, Vec<Element>)> {
    let replay = replay_of(level, std::iter::repeat_n(up(), 120 * seconds));
    let mut race = RecordedRace::new(Arc::new(replay), Lens::default());
    let mut hints = Hints::default();
    let mut frames = Vec::new();
    while !race.is_over() {
        hints.update(race.view(), progress);
        frames.push((race.pose().position.y, hints.shown().collect()));
        let _ = race.advance(FRAME, Lens::default());
    }
    frames
}

#[test]
fn each_element_is_explained_in_good_time_and_only_once() {
    // Each begins at y = 0, but for the finish.
    let cases = [
        (Element::Ice, field_with("ice 0 200 200"), 0.0),
        (Element::Sand, field_with("sand 0 200 200"), 0.0),
        (Element::Boost, field_with("boost 0 100 100 0"), 0.0),
        (Element::Spring, field_with("spring 0 100 100 200"), 0.0),
        (Element::Ring, field_with("ring 0 100 100"), 0.0),
        (Element::Slide, field_with("slide 0 200 200 -30 300 0 4"), 0.0),
        (Element::Pulse, field_with("pulse 0 200 200 -30 4"), 0.0),
        (Element::Brake, level_of(&["0 200 300 400"], ""), 0.0),
        (Element::ShutFinish, field_with("ring 500 -5000 50"), 5980.0),
    ];
    for (element, level, y) in cases {
        let mut progress = newcomer();
        let frames = drive(&level, 18, &mut progress);
        let first = frames.iter().position(|(_, shown)| shown.contains(&element)).unwrap();
        let met = frames.iter().position(|&(reached, _)| reached > y - 80.0).unwrap();
        let warning = (met as f64 - first as f64) * FRAME;
        assert!((1.8..3.5).contains(&warning), "{element:?} comes {warning} s ahead");
        let shown = frames.iter().filter(|(_, shown)| shown.contains(&element)).count() as f64 * FRAME;
        assert!((READ_SECONDS..SHOWN_SECONDS + 0.2).contains(&shown), "{element:?} stays {shown} s");
        assert!(drive(&level, 18, &mut progress).iter().all(|(_, shown)| shown.is_empty()), "{element:?}");
    }
}

#[test]
fn nothing_is_said_of_a_plain_field_of_what_is_behind_or_of_an_open_finish() {
    let mut progress = newcomer();
    progress.add_explained("ring");
    for rows in ["", "start 0 0\nice 0 -500 200", "ring 0 0 100"] {
        assert!(
            drive(&field_with(rows), 18, &mut progress).iter().all(|(_, shown)| shown.is_empty()),
            "{rows}"
        );
    }
}

#[test]
fn the_nearest_two_come_first_and_a_line_that_was_cut_short_comes_again() {
    let level = field_with("start 0 0\nice 0 1700 100\nsand 400 600 100\nspring 400 900 100 200");
    let mut progress = newcomer();
    for _ in 0..2 {
        assert_eq!(drive(&level, 1, &mut progress)[0].1, [Element::Sand, Element::Spring]);
    }
    drive(&level, 3, &mut progress);
    assert_eq!(drive(&level, 1, &mut progress)[0].1, [Element::Ice]);
}
