use std::f64::consts::{PI, TAU};

use glam::Vec3Swizzles;
use proptest::prelude::*;

use super::*;
use crate::ground::Landscape;
use crate::ground::testing::{bump, level_of, seeded};
use crate::level::Level;
use crate::physics::{Marble, Push};

const FORMS: [Form; 4] = [Form::Wall, Form::Ridge, Form::Channel, Form::Descent];

fn shape(form: Form, width: f64, height: f64, points: &[[f64; 2]]) -> Arc<Shape> {
    Shape::new(Plan { form, width, height, points: points.iter().copied().map(DVec2::from).collect() })
        .unwrap()
}

fn height(bumps: &[Bump], at: DVec2) -> f64 {
    -bumps.iter().map(|bump| bump.depth_at(at)).sum::<f64>()
}

/// The depth of the deepest scallop along a line: how far a point lies from the mean of those `span` round it.
fn ripple(bumps: &[Bump], line: impl Fn(f64) -> DVec2, along: std::ops::Range<f64>, span: f64) -> f64 {
    const SAMPLES: usize = 16;
    let step = span / SAMPLES as f64;
    let distances =
        (0..((along.end - along.start) / step) as u32).map(|index| along.start + f64::from(index) * step);
    let heights = Vec::from_iter(distances.map(|distance| height(bumps, line(distance))));
    assert!(heights.len() > SAMPLES);
    let off_the_mean =
        |window: &[f64]| window[SAMPLES / 2] - window.iter().sum::<f64>() / window.len() as f64;
    heights.windows(SAMPLES + 1).map(|window| off_the_mean(window).abs()).fold(0.0, f64::max)
}

/// The worst of it on lines beside the shape's own, right across it, as a share of its height. Ends are left out.
fn roughness(shape: &Shape) -> f64 {
    let radius = shape.bumps()[0].radius;
    let curve = shape.curve();
    let of_line = |step: i32| {
        let offset = f64::from(step) * shape.plan().width / 12.0;
        let along = 1.6 * radius..curve.length() - 1.6 * radius;
        ripple(shape.bumps(), |distance| curve.beside(distance, offset), along, 0.4 * radius)
    };
    (-6..=6).map(of_line).fold(0.0, f64::max) / shape.plan().height.abs()
}

/// A line or an arc near the middle of the field, from 5 to 8 widths long.
fn gentle_plan() -> impl Strategy<Value = Plan> {
    let numbers = (100.0..140.0, 80.0..600.0, 5.0..8.0, 0.0..TAU, -0.1..0.1);
    (prop::sample::select(&FORMS), numbers).prop_map(|(form, (width, height, widths, angle, bend))| {
        let half: DVec2 = DVec2::from_angle(angle) * (0.5 * widths * width);
        let points = vec![-half, half.perp() * (2.0 * bend), half];
        Plan { form, width, height: -f64::abs(height), points }
    })
}

fn any_plan() -> impl Strategy<Value = Plan> {
    let points = prop::collection::vec((-900.0..900.0, -2000.0..2000.0).prop_map(DVec2::from), 2..6);
    (prop::sample::select(&FORMS), 100.0..1500.0, -900.0..900.0, points)
        .prop_map(|(form, width, height, points)| Plan { form, width, height, points })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_scallop_is_deeper_than_a_hundredth_of_the_height(plan in gentle_plan()) {
        let shape = Shape::new(plan).unwrap();
        prop_assert!(roughness(&shape) < 0.01, "{}", roughness(&shape));
    }

    #[test]
    fn any_line_gives_whole_units_within_the_limits_and_no_heap(plan in any_plan()) {
        let Ok(shape) = Shape::new(plan) else { return Err(TestCaseError::reject("it is off the field")) };
        let mut numbers = shape.bumps().iter().flat_map(|bump| [bump.x, bump.y, bump.radius, bump.height]);
        prop_assert!(numbers.all(|number| number.fract() == 0.0));
        let level = Level { bumps: shape.bumps().to_vec(), ..level_of("0") };
        prop_assert_eq!(level.check_limits(), Ok(()));
        let tallest = shape.bumps().iter().map(|bump| height(shape.bumps(), bump.center()).abs()).fold(0.0, f64::max);
        prop_assert!(tallest < 1.25 * shape.plan().height.abs() + 3.0, "{tallest}");
        prop_assert_eq!(Shape::new(Plan::from_remark(&shape.plan().to_remark()).unwrap()), Ok(shape));
    }
}

#[test]
fn hills_side_by_side_are_an_egg_box_by_the_same_measure() {
    let row = Vec::from_iter((-9..=9).map(|step| bump(0.0, f64::from(step) * 200.0, 100.0, -200.0)));
    assert!(ripple(&row, |y| DVec2::Y * y, -900.0..900.0, 200.0) > 0.5 * 200.0);
}

#[test]
fn each_form_has_the_section_that_it_says() {
    let line = [[0.0, -3000.0], [0.0, 3000.0]];
    for (form, across) in [
        (Form::Wall, [200.0, 97.0, 0.0]),
        (Form::Ridge, [195.0, 198.0, 200.0]),
        (Form::Channel, [0.0, 97.0, 200.0]),
        (Form::Descent, [97.0, 99.0, 100.0]),
        (Form::Island, [200.0, 203.0, 193.0]),
    ] {
        let shape = shape(form, 400.0, -200.0, if form == Form::Island { &[[0.0; 2]] } else { &line });
        let measured = [0.0, 100.0, 200.0].map(|x| height(shape.bumps(), DVec2::X * x));
        assert!(
            measured.iter().zip(across).all(|(is, ought)| (is - ought).abs() < 6.0),
            "{form:?}: {measured:?}"
        );
    }
}

#[test]
fn a_marble_at_full_speed_is_never_shaken_loose() {
    let line = [[0.0, -5000.0], [0.0, 5000.0]];
    for (shape, x) in [
        (shape(Form::Ridge, 300.0, -100.0, &line), 40.0),
        (shape(Form::Channel, 700.0, -160.0, &line), 170.0),
        (shape(Form::Channel, 1400.0, -400.0, &line), 300.0),
        (shape(Form::Descent, 1400.0, -1500.0, &line), 200.0),
    ] {
        let landscape = Landscape::of_bumps(shape.bumps());
        let ground = landscape.still();
        let mut marble = Marble::resting(&ground, DVec2::new(x, -4000.0));
        for _ in 0..900 {
            let touch = marble.advance(&ground, Push::new(0.0, 1.0));
            assert!(marble.footing.is_some() && touch.impact == 0.0, "{:?}: {marble:?}", shape.plan());
        }
        assert!(marble.velocity.xy().length() > 700.0);
    }
}

#[test]
fn shapes_that_meet_end_to_end_have_no_seam() {
    for form in [Form::Wall, Form::Ridge, Form::Channel] {
        let halves =
            [[-1900.0, 0.0], [0.0, 1330.0]].map(|ends| shape(form, 300.0, -200.0, &ends.map(|y| [0.0, y])));
        let bumps = [halves[0].bumps(), halves[1].bumps()].concat();
        let x = if form == Form::Channel { 150.0 } else { 0.0 };
        assert!(ripple(&bumps, |y| DVec2::new(x, y), -700.0..700.0, 600.0) < 3.0, "{form:?}");
    }
}

#[test]
fn a_trench_from_edge_to_edge_leaves_no_ledge() {
    let trench = shape(Form::Wall, 260.0, 500.0, &[[-700.0, 0.0], [700.0, 100.0]]);
    for end in &trench.plan().points {
        assert!((height(trench.bumps(), *end) + 500.0).abs() < 5.0);
    }
}

#[test]
fn a_hairpin_has_a_clear_floor_and_one_bank_between_its_legs() {
    let points = [
        [-250.0, -1500.0],
        [-250.0, -300.0],
        [-250.0, 0.0],
        [0.0, 250.0],
        [250.0, 0.0],
        [250.0, -300.0],
        [250.0, -1500.0],
    ];
    let channel = shape(Form::Channel, 500.0, -200.0, &points);
    let floor =
        channel.curve().stations().map(|(_, point)| height(channel.bumps(), point)).fold(0.0, f64::max);
    let between = height(channel.bumps(), DVec2::new(0.0, -800.0));
    assert!(floor < 0.03 * 200.0 && (between - 200.0).abs() < 10.0, "{floor}, {between}");
    assert_eq!(Level { bumps: channel.bumps().to_vec(), ..level_of("0") }.first_crowded_square(32), None);
}

#[test]
fn a_shaky_stroke_is_a_line_and_a_half_circle_a_few_points() {
    let shaky =
        Vec::from_iter((0..60).map(|step| DVec2::new(f64::from(step) * 20.0, f64::from(step % 3) * 9.0)));
    assert_eq!(simplified(&shaky, 30.0, MAX_POINTS), [shaky[0], shaky[59]]);
    let round = Vec::from_iter((0..=60).map(|step| DVec2::from_angle(PI * f64::from(step) / 60.0) * 500.0));
    let points = simplified(&round, 10.0, MAX_POINTS);
    assert!(points.len() <= 5, "{points:?}");
    assert!(Curve::through(&points).stations().all(|(_, point)| (point.length() - 500.0).abs() < 10.0));
}

#[test]
fn a_plan_that_makes_no_shape_is_refused_with_its_reason() {
    for (remark, reason) in [
        ("wall 10 -200 0 0 0 900", "a shape's width must be"),
        ("wall NaN -200 0 0 0 900", "a shape's width must be"),
        ("wall 200 -200 0 inf 0 900", "a shape's numbers must be"),
        ("ridge 200 -200 5 5 5.2 5", "a shape's line has from 2"),
        ("island 200 -200", "an island has one point"),
        ("wall 40 -200 0 -6000 0 6000", "this shape is too long"),
        ("wall 200 0 0 0 0 900", "nothing would be left"),
        ("wall 200 -200 5000 0 5000 900", "nothing would be left"),
    ] {
        let plan = Plan::from_remark(&format!("// shape {remark}")).unwrap();
        assert!(Shape::new(plan).unwrap_err().message.starts_with(reason), "{remark}");
    }
}

/// Saved shapes are known again only while the same plan gives the same bumps.
#[test]
fn a_stored_file_keeps_its_shapes() {
    use crate::level_tools::drawing::{Drawing, Piece};
    let parsed = crate::level::parse(include_bytes!("../../../tests/samples/stored/shapes.dat")).unwrap();
    let drawing = Drawing::of_file(&parsed);
    let names = Vec::from_iter(drawing.pieces().iter().map(Piece::name));
    assert_eq!(names, ["Wall", "Trench", "Ridge", "Channel", "Descent", "Island"]);
}
