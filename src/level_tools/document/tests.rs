use glam::DVec2;
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{bump, level_of, seeded};
use crate::level::{Color, parse};
use crate::level_tools::example_level;
use crate::level_tools::warnings::playable;

fn document(bumps: &[Bump]) -> Document {
    let mut document = Document::new(Level { bumps: bumps.to_vec(), ..example_level() });
    document.select(0..bumps.len());
    document
}

#[test]
fn each_edit_does_what_it_says() {
    let [hill, hole] = [bump(100.0, 0.25, 50.0, -200.0), bump(0.0, 300.25, 100.0, 400.0)];
    for (edit, bumps) in [
        (Edit::MoveTo(DVec2::new(0.5, 300.25)), vec![Bump { x: 100.5, ..hill }, Bump { x: 0.5, ..hole }]),
        (Edit::SetHeightOrDepth(70.0), vec![Bump { height: -70.0, ..hill }, Bump { height: 70.0, ..hole }]),
        (Edit::Widen(-60.0), vec![Bump { radius: 10.0, ..hill }, Bump { radius: 40.0, ..hole }]),
        (Edit::Raise(500.0), vec![Bump { height: -700.0, ..hill }, Bump { height: -100.0, ..hole }]),
        (Edit::Invert, vec![Bump { height: 200.0, ..hill }, Bump { height: -400.0, ..hole }]),
        (Edit::Mirror, vec![Bump { x: -100.0, ..hill }, hole]),
        (Edit::MirrorCopy, vec![hill, hole, Bump { x: -100.0, ..hill }]),
        (Edit::Duplicate, vec![hill, hole, Bump { y: 450.25, ..hill }, Bump { y: 750.25, ..hole }]),
        (Edit::Delete, vec![]),
    ] {
        let mut document = document(&[hill, hole]);
        document.apply(edit.clone()).unwrap();
        assert_eq!(document.level().bumps, bumps, "{edit:?}");
        assert!(!document.level().to_dat().contains("-0 "), "{edit:?}");
    }
}

#[test]
fn extras_outlive_edits_and_follow_a_replaced_level_through_the_history() {
    let with_a_ring = level_of("0 0 90 -50\nring 0 900 50");
    let with_ice = level_of("0 0 90 -50\nice 0 900 50");
    let mut document = Document::new(with_a_ring.clone());
    document.select([0]);
    document.apply(Edit::Delete).unwrap();
    assert_eq!(document.level().extras, with_a_ring.extras);
    document.apply(Edit::Replace(with_ice.clone())).unwrap();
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
    assert_eq!(document.lead(), Some(bump(0.0, 0.0, 80.0, -200.0)));
    document.undo();
    assert_eq!((document.lead().unwrap().radius, document.can_undo()), (50.0, false));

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
        (Edit::SetRadius(0.0), "the radius must be positive"),
        (Edit::SetRadius(f64::NAN), "the radius is beyond the limit"),
        (Edit::Raise(1e9), "the height is beyond the limit"),
        (Edit::SetRadius(3000.0), "the start at (0, -5900) is in a hole"),
    ] {
        assert!(document.apply(edit).unwrap_err().message.starts_with(reason), "{reason}");
        assert!(!document.can_undo());
    }
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let number = || prop_oneof![4 => -700.0..700.0, 1 => -30_000.0..30_000.0, 1 => Just(0.0)];
    prop_oneof![
        [number(), number(), number(), number()].prop_map(|[x, y, size, z]| Edit::Add(bump(x, y, size, z))),
        [number(), number()].prop_map(|to| Edit::MoveTo(to.into())),
        number().prop_map(Edit::SetRadius),
        number().prop_map(Edit::SetHeightOrDepth),
        number().prop_map(Edit::Widen),
        number().prop_map(Edit::Raise),
        any::<[u8; 3]>().prop_map(|color| Edit::Paint(Part::Odd, Color(color))),
        prop::sample::select(vec![
            Edit::Duplicate,
            Edit::Mirror,
            Edit::MirrorCopy,
            Edit::Invert,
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
        let mut document = Document::new(example_level());
        let mut states = vec![Arc::clone(document.level())];
        for (indexes, edit) in steps {
            document.select(indexes);
            let _ = document.apply(edit);
            let loaded = parse(document.level().to_dat().as_bytes()).and_then(playable).unwrap();
            prop_assert_eq!(&loaded.level, &**document.level());
            states.push(Arc::clone(document.level()));
        }
        states.dedup();
        for state in states.iter().rev().skip(1) {
            document.undo();
            prop_assert_eq!(document.level(), state);
            prop_assert!(document.selection().iter().all(|index| index < state.bumps.len()));
        }
        prop_assert!(!document.can_undo());
        for state in &states[1..] {
            document.redo();
            prop_assert_eq!(document.level(), state);
        }
    }
}
