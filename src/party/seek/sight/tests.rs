//! The properties that sight promises, on seeded random maps,
//! and a few fields drawn out in full.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn all_round(cell: MapCell) -> Observer {
    Observer { cell, facing: Facing::East, angle: Angle::Full, radius: None }
}

fn map_and_cell() -> impl Strategy<Value = (Grid<bool>, MapCell)> {
    (1..18, 1..18, 0.0..0.4).prop_flat_map(|(width, height, density): (i32, i32, f64)| {
        let values = prop::collection::vec(prop::bool::weighted(density), (width * height) as usize);
        (values, 0..width, 0..height)
            .prop_map(move |(values, x, y)| (Grid::from_rows(width as usize, values), MapCell::new(x, y)))
    })
}

fn centers(blockers: &Grid<bool>, cell: MapCell) -> Grid<bool> {
    let mut seen = blockers.map(|_| false);
    all_round(cell).look(blockers, Method::Shadows, |cell, seen_part| {
        if seen_part == SeenPart::Center {
            seen.set(cell, true);
        }
    });
    seen
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_sees_b_exactly_when_b_sees_a((blockers, a) in map_and_cell()) {
        let from_a = centers(&blockers, a);
        for b in blockers.cells() {
            prop_assert_eq!(from_a.get(b), centers(&blockers, b).get(a));
        }
    }

    #[test]
    fn a_single_line_agrees_with_the_whole_field((blockers, from) in map_and_cell()) {
        let seen = centers(&blockers, from);
        for to in blockers.cells() {
            prop_assert_eq!(seen.get(to), Some(is_line_clear(from, to, |cell| blockers.get(cell).unwrap())));
        }
    }

    #[test]
    fn the_edge_of_the_map_hides_nothing_and_nothing_beyond_it_is_seen((blockers, from) in map_and_cell()) {
        let margin = MapCell::new(3, 3);
        let mut wider = Grid::filled(blockers.size() + margin * 2, false);
        blockers.cells().for_each(|cell| wider.set(cell + margin, blockers.get(cell).unwrap()));
        let in_wider = all_round(from + margin).field(&wider, Method::Shadows);
        let field = all_round(from).field(&blockers, Method::Shadows);
        prop_assert!(blockers.cells().all(|cell| field.get(cell) == in_wider.get(cell + margin)));
        for method in Method::ALL {
            all_round(from).look(&blockers, method, |cell, _| assert!(blockers.contains(cell)));
            prop_assert!(!all_round(from).field(&blockers.map(|_| false), method).values().contains(&false));
        }
    }

    #[test]
    fn every_wall_of_a_convex_room_is_seen(width in 3..40, height in 3..40, x in 0..40, y in 0..40) {
        let mut cells_to_edge = Grid::filled(MapCell::new(width, height), true);
        for cell in Grid::filled(MapCell::new(width - 2, height - 2), ()).cells() {
            cells_to_edge.set(cell + MapCell::new(1, 1), false);
        }
        let viewer = all_round(MapCell::new(1 + x % (width - 2), 1 + y % (height - 2)));
        prop_assert!(!viewer.field(&cells_to_edge, Method::Shadows).values().contains(&false));
    }

    #[test]
    fn cones_are_cut_from_the_full_view_and_together_make_it((blockers, cell) in map_and_cell(), radius in 0..20u32) {
        for (method, angle, eighths) in Method::ALL.into_iter().flat_map(|each| [(each, Angle::Quarter, 2), (each, Angle::Half, 4)]) {
            let whole = Observer { radius: Some(radius), ..all_round(cell) };
            let full = whole.field(&blockers, method);
            for first in Facing::ALL {
                let mut together = blockers.map(|_| false);
                for turn in (0..8).step_by(eighths) {
                    let viewer = Observer { facing: first.turned(turn), angle, ..whole };
                    let cone = viewer.field(&blockers, method);
                    prop_assert!(full.cells().all(|at| cone.get(at) == full.get(at).map(|seen| seen && viewer.covers(at))));
                    viewer.look(&blockers, method, |at, _| together.set(at, true));
                }
                prop_assert_eq!(&together, &full);
            }
        }
    }

    #[test]
    fn a_radius_only_cuts_the_shadows_short((blockers, cell) in map_and_cell(), radius in 0..20u32) {
        let viewer = Observer { radius: Some(radius), ..all_round(cell) };
        let [near, far] = [viewer, all_round(cell)].map(|each| each.field(&blockers, Method::Shadows));
        prop_assert!(far.cells().all(|at| near.get(at) == far.get(at).map(|seen| seen && viewer.covers(at))));
    }
}

#[test]
fn the_work_for_a_room_is_the_same_on_any_map() {
    let rows_scanned = [12, 1024].map(|side| {
        let mut blockers = Grid::filled(MapCell::new(side, side), true);
        Grid::filled(MapCell::new(9, 9), ())
            .cells()
            .for_each(|cell| blockers.set(cell + MapCell::new(1, 1), false));
        let mut rows = 0;
        shadows::cast(&all_round(MapCell::new(5, 5)), &blockers, |_, _| (), |_, _| rows += 1);
        rows
    });
    assert_eq!(rows_scanned, [20, 20]);
}

#[test]
fn a_ray_stops_on_its_first_blocker() {
    let blockers = Grid::from_rows(5, vec![false, false, true, true, false]);
    let field = all_round(MapCell::new(0, 0)).field(&blockers, Method::Rays);
    assert_eq!(field.values(), [true, true, true, false, false]);
}
