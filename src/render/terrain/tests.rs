use glam::DVec2;
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{landscape, level_of, seeded};
use crate::level::Bump;

/// Each cell's bumps, as the shaders see them, must add up to the ground within it.
fn assert_cells_hold(terrain: &Terrain) {
    let mut area = 0.0;
    terrain.cells.front_to_back(DVec2::ZERO, &|_, _| true, &mut |cell| {
        let rect = cell.bounds.rect();
        area += rect.size().element_product();
        for at in [rect.min, rect.max, rect.min.midpoint(rect.max)] {
            let drawn: f64 = terrain.cells.bumps_of(cell).map(|bump| -bump.depth_at(at)).sum();
            let height = terrain.landscape.still().height(at);
            assert!((drawn - height).abs() < 0.1, "{drawn} for {height} at {at}");
            assert!((cell.bounds.low.z - 1e-6..=cell.bounds.high.z + 1e-6).contains(&height));
        }
    });
    assert!((area - 4.0 * FIELD.element_product()).abs() < 1e-3);
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_terrain_that_is_revised_is_the_one_that_would_be_built(
        bumps in landscape(DVec2::new(700.0, 1500.0), 40),
        added in landscape(DVec2::new(700.0, 300.0), 3),
        way in -400.0..400.0,
    ) {
        let mut level = Level { bumps, ..level_of("0\nslide 0 0 160 -220 400 0 4") };
        let mut terrain = Terrain::new(Arc::new(level.clone()), Detail::Draft);
        let edits: [&dyn Fn(&mut Level); 4] = [
            &|level| level.bumps[0] = Bump { y: level.bumps[0].y + way, ..level.bumps[0] },
            &|level| level.bumps.extend(&added),
            &|level| level.bumps = level.bumps[1..].to_vec(),
            &|level| level.extras = level_of("0\nice 0 0 90\npulse 0 900 90 -50 2").extras,
        ];
        for edit in edits {
            edit(&mut level);
            terrain = terrain.revised(Arc::new(level.clone()));
            let built = Terrain::new(Arc::new(level.clone()), Detail::Draft);
            prop_assert!(format!("{:?}", terrain.landscape) == format!("{:?}", built.landscape), "the landscapes differ");
            assert_cells_hold(&terrain);
            let [revised, built] = [&terrain, &built].map(|each| each.light_map.texels.as_flattened());
            let unlike = revised.iter().zip(built).filter(|(one, other)| one.abs_diff(**other) > 2).count();
            prop_assert!(unlike < 100, "{unlike} of the light's numbers differ");
        }
    }
}
