use glam::DVec2;
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{bump, level_of, seeded};
use crate::level::{Bump, Color, parse};
use crate::level_tools::brush::Brush;
use crate::level_tools::drawing::Measure;
use crate::level_tools::example_level;
use crate::level_tools::warnings::playable;

fn document(bumps: &[Bump]) -> Document {
    all_selected(Level { bumps: bumps.to_vec(), ..example_level() })
}

fn all_selected(level: Level) -> Document {
    let mut document = Document::new(level.into());
    document.select(0..document.pieces().len());
    document
}

fn wall(points: &[[f64; 2]]) -> Edit {
    Edit::Add(vec![Brush::Wall.shape(points.iter().copied().map(DVec2::from).collect(), None).unwrap()])
}

#[test]
fn each_edit_does_what_it_says() {
    let [hill, hole] = [bump(100.0, 0.25, 50.0, -200.0), bump(0.0, 300.25, 100.0, 400.0)];
    for (edit, bumps) in [
        (Edit::MoveTo(DVec2::new(0.5, 300.25)), vec![Bump { x: 100.5, ..hill }, Bump { x: 0.5, ..hole }]),
        (
            Edit::Set(Measure::Height, 70.0),
            vec![Bump { height: -70.0, ..hill }, Bump { height: 70.0, ..hole }],
        ),
        (Edit::Widen(-60.0), vec![Bump { radius: 10.0, ..hill }, Bump { radius: 40.0, ..hole }]),
        (Edit::Raise(500.0), vec![Bump { height: -700.0, ..hill }, Bump { height: -100.0, ..hole }]),
        (Edit::Invert, vec![Bump { height: 200.0, ..hill }, Bump { height: -400.0, ..hole }]),
        (Edit::Mirror, vec![Bump { x: -100.0, ..hill }, hole]),
        (Edit::MirrorCopy, vec![hill, hole, Bump { x: -100.0, ..hill }]),
        (Edit::Duplicate, vec![hill, hole, Bump { y: 352.25, ..hill }, Bump { y: 652.25, ..hole }]),
        (Edit::Delete, vec![]),
    ] {
        let mut document = document(&[hill, hole]);
        document.apply(edit.clone()).unwrap();
        assert_eq!(document.level().bumps, bumps, "{edit:?}");
        assert!(!document.level().to_dat().contains("-0 "), "{edit:?}");
    }
}

#[test]
fn extras_are_turned_scaled_mirrored_aimed_and_put_in_order() {
    let pair = "boost 100 0 50 10\nslide -100 0 80 -200 300 0 4";
    let rings = "ring 1 0 50\nice 0 0 50\nring 2 0 50\nring 3 0 50";
    for (before, edit, after) in [
        (pair, Edit::Turn(90.0), "boost 0 -100 50 100\nslide 0 100 80 -200 0 -300 4"),
        (pair, Edit::Turn(180.0), "boost -100 0 50 -170\nslide 100 0 80 -200 -300 0 4"),
        (pair, Edit::Scale(1.5), "boost 150 0 75 10\nslide -150 0 120 -300 450 0 4"),
        (pair, Edit::Mirror, "boost -100 0 50 -10\nslide 100 0 80 -200 -300 0 4"),
        (pair, Edit::Aim(DVec2::new(-50.0, 50.0)), "boost 100 0 50 -45\nslide -100 0 80 -200 -50 50 4"),
        (pair, Edit::Set(Measure::Period, 2.5), "boost 100 0 50 10\nslide -100 0 80 -200 300 0 2.5"),
        ("spring 0 0 50 300", Edit::Raise(5000.0), "spring 0 0 50 1500"),
        (rings, Edit::Reorder(0), "ring 3 0 50\nice 0 0 50\nring 1 0 50\nring 2 0 50"),
        ("start 5 5", Edit::Add(vec![Piece::Extra(crate::level::Extra::Start(DVec2::ONE))]), "start 1 1"),
    ] {
        let mut document = all_selected(level_of(before));
        document.apply(edit.clone()).unwrap();
        assert_eq!(document.level().to_dat(), level_of(after).to_dat(), "{edit:?}");
    }
}

#[test]
fn copies_in_a_row_join_up() {
    let lowest_crest = |document: &Document, from: DVec2, to: DVec2| {
        let height = |at: DVec2| -document.level().bumps.iter().map(|bump| bump.depth_at(at)).sum::<f64>();
        let crest = Vec::from_iter((0..=200).map(|step| height(from.lerp(to, f64::from(step) / 200.0))));
        crest.iter().copied().fold(f64::MAX, f64::min) / crest.iter().copied().fold(0.0, f64::max)
    };
    let duplicate =
        |document: &mut Document, times| (0..times).for_each(|_| document.apply(Edit::Duplicate).unwrap());

    let mut single = document(&[bump(0.0, 0.0, 180.0, -200.0)]);
    duplicate(&mut single, 6);
    assert!(lowest_crest(&single, DVec2::Y * 124.0, DVec2::Y * 620.0) > 0.98);

    // A copy that is moved sets the step for the next, and a row goes on in its own direction.
    let mut across = document(&[bump(-600.0, 0.0, 100.0, -200.0)]);
    duplicate(&mut across, 1);
    across.select([1]);
    across.apply(Edit::MoveTo(DVec2::new(-531.0, 0.0))).unwrap();
    duplicate(&mut across, 2);
    across.select(0..4);
    duplicate(&mut across, 2);
    assert!(lowest_crest(&across, DVec2::X * -531.0, DVec2::X * 90.0) > 0.98);

    let mut drawn = document(&[]);
    drawn.apply(wall(&[[-300.0, 0.0], [-200.0, 500.0]])).unwrap();
    duplicate(&mut drawn, 2);
    assert!(lowest_crest(&drawn, DVec2::new(-250.0, 250.0), DVec2::new(-50.0, 1250.0)) > 0.97);
}

#[test]
fn a_shape_is_one_piece_and_one_step_until_it_is_broken_up() {
    let mut document = document(&[]);
    for x in [100.0, 300.0, 500.0] {
        document.try_out(wall(&[[0.0, 0.0], [x, 0.0]])).unwrap();
    }
    let drawn = Arc::clone(document.drawing());
    document.apply(Edit::BreakUp).unwrap();
    assert!(drawn.pieces().len() == 1 && document.level() == drawn.level());
    assert_eq!(document.selected().len(), drawn.level().bumps.len());
    document.undo();
    assert_eq!(*document.drawing(), drawn);
    document.undo();
    assert!(document.pieces().is_empty() && !document.can_undo());
}

#[test]
fn extras_outlive_edits_and_follow_a_replaced_level_through_the_history() {
    let with_a_ring = level_of("0 0 90 -50\nring 0 900 50");
    let with_ice = level_of("0 0 90 -50\nice 0 900 50");
    let mut document = Document::new(with_a_ring.clone().into());
    document.select([0]);
    document.apply(Edit::Delete).unwrap();
    assert_eq!(document.level().extras, with_a_ring.extras);
    document.apply(Edit::Replace(with_ice.clone().into())).unwrap();
    document.undo();
    document.undo();
    assert_eq!(**document.level(), with_a_ring);
    document.redo();
    document.redo();
    assert_eq!(**document.level(), with_ice);
}

#[test]
fn a_drag_is_one_step_and_can_be_called_off() {
    let mut document = document(&[bump(0.0, 0.0, 50.0, -200.0)]);
    for by in [10.0, 20.0, 30.0] {
        document.try_out(Edit::Widen(by)).unwrap();
    }
    document.try_out(Edit::Raise(5.0)).unwrap();
    document.cancel();
    assert_eq!(document.lead(), Some(&Piece::Bump(bump(0.0, 0.0, 80.0, -200.0))));
    document.undo();
    assert_eq!((document.lead().unwrap().reach(), document.can_undo()), (50.0, false));

    // A drag that ends where it began is no step, and leaves what can be redone.
    document.try_out(Edit::Raise(5.0)).unwrap();
    document.try_out(Edit::Raise(0.0)).unwrap();
    document.commit();
    assert!(document.can_redo() && !document.can_undo());
}

#[test]
fn an_edit_that_would_break_the_level_is_refused_with_its_reason() {
    let mut document = document(&[bump(0.0, -5900.0, 50.0, 900.0)]);
    for (edit, reason) in [
        (Edit::Set(Measure::Radius, 0.0), "the radius must be positive"),
        (Edit::Set(Measure::Radius, f64::NAN), "the radius is beyond the limit"),
        (Edit::Raise(1e9), "the height is beyond the limit"),
        (Edit::Set(Measure::Radius, 3000.0), "the start at (0, -5900) is in a hole"),
    ] {
        assert!(document.apply(edit).unwrap_err().message.starts_with(reason), "{reason}");
        assert!(!document.can_undo());
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let number = || prop_oneof![4 => -700.0..700.0, 1 => -30_000.0..30_000.0, 1 => Just(0.0)];
    prop_oneof![
        [number(), number(), number(), number()]
            .prop_map(|[x, y, size, z]| Edit::Add(vec![Piece::Bump(bump(x, y, size, z))])),
        [number(), number()].prop_map(|to| Edit::MoveTo(to.into())),
        (prop::sample::select([Brush::SHAPES, Brush::EXTRAS].concat()), [number(), number()]).prop_map(
            |(brush, at)| {
                let drawn = brush.shape(vec![DVec2::ZERO, DVec2::from(at) % 900.0], None).ok();
                Edit::Add(brush.piece(at.into()).or(drawn).into_iter().collect())
            }
        ),
        (prop::sample::select(&Measure::ALL), number())
            .prop_map(|(measure, value)| Edit::Set(measure, value)),
        [number(), number()].prop_map(|way| Edit::Aim(way.into())),
        number().prop_map(Edit::Turn),
        (0.1..3.0).prop_map(Edit::Scale),
        (0..4_usize).prop_map(Edit::Reorder),
        number().prop_map(Edit::Widen),
        number().prop_map(Edit::Raise),
        any::<[u8; 3]>().prop_map(|color| Edit::Paint(Part::Odd, Color(color))),
        prop::sample::select(vec![
            Edit::Duplicate,
            Edit::Mirror,
            Edit::MirrorCopy,
            Edit::Invert,
            Edit::BreakUp,
            Edit::Delete
        ]),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_state_loads_again_and_the_history_visits_them_all(
        steps in prop::collection::vec((prop::collection::vec(0..14_usize, 0..4), any_edit()), 1..24),
    ) {
        let mut document = Document::new(example_level().into());
        let mut states = vec![Arc::clone(document.drawing())];
        for (indexes, edit) in steps {
            document.select(indexes);
            let _ = document.apply(edit);
            let loaded = parse(document.drawing().to_dat().as_bytes()).and_then(playable).unwrap();
            prop_assert_eq!(&loaded.level, &**document.level());
            prop_assert_eq!(Drawing::of_file(&loaded).pieces().len(), document.pieces().len());
            states.push(Arc::clone(document.drawing()));
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            document.undo();
            prop_assert_eq!(document.drawing(), state);
            prop_assert!(document.selection().iter().all(|index| index < state.pieces().len()));
        }
        prop_assert!(!document.can_undo());
        for state in &states[1..] {
            document.redo();
            prop_assert_eq!(document.drawing(), state);
        }
    }
}
