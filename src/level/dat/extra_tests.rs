//! Rows that begin with a word: what is read, what is still skipped, and what is refused.

use proptest::prelude::*;

use super::*;
use crate::ground::testing::seeded;
use crate::level::{Extra, ExtraKind, World};

/// The first of `rows` is on line 6.
fn with_rows(rows: &str) -> Result<Parsed, Problem> {
    parse(format!("40 110 200\n235 235 225\n230 50 40\n1\n0 -4300 140 -60\n{rows}").as_bytes())
}

fn read_back(rows: &str) -> Vec<(&'static str, Vec<f64>)> {
    let level = with_rows(rows).unwrap_or_else(|problem| panic!("{rows}: {problem}")).level;
    assert_eq!(level.bumps.len(), 1, "{rows}");
    level.extras.iter().map(|extra| (extra.kind().word(), extra.values())).collect()
}

#[test]
fn each_kind_is_read_in_the_files_order() {
    let rows = "ring 1 2 3\nslide 1 2 3 4 5 6 7\npulse 1 2 3 4 5 0.5\nstart 1 2\n\
                spring 1 2 3 40\nboost 1 2 3 -90\nsand 1 2 3\nice 1 2 3";
    let expected = [
        ("ring", vec![1.0, 2.0, 3.0]),
        ("slide", vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 0.0]),
        ("pulse", vec![1.0, 2.0, 3.0, 4.0, 5.0, 0.5]),
        ("start", vec![1.0, 2.0]),
        ("spring", vec![1.0, 2.0, 3.0, 40.0]),
        ("boost", vec![1.0, 2.0, 3.0, -90.0]),
        ("sand", vec![1.0, 2.0, 3.0]),
        ("ice", vec![1.0, 2.0, 3.0]),
    ];
    assert_eq!(read_back(rows), expected);
}

#[test]
fn they_are_read_as_tolerantly_as_bumps() {
    for row in [
        "ICE 0 -3600 62.5",
        "  Ice\t0\t-3600\t62,5\r\n",
        "ice,0,-3600,62.5",
        "ice, 0, -3600, 62.5,,,",
        "\"ice\";\"0\";\"−3600\";\"62,5\"",
        "ice: +0 -3.6e3 62.5 // the pond",
        "ice = 0 -3600 62.5",
        "ice 0 -3600 62.5 pond",
    ] {
        assert_eq!(read_back(row), [("ice", vec![0.0, -3600.0, 62.5])], "{row}");
    }
    let among_the_rest = parse(b"start 5 6\n9 9 9\n8 8 8\n7 7 7\n2\n1 2 3 4\nring 1 2 3\n5 6 7 8").unwrap();
    assert_eq!((among_the_rest.level.bumps.len(), among_the_rest.level.extras.len()), (2, 2));
    assert!(among_the_rest.warnings.is_empty() && !among_the_rest.has_text);
    assert!(with_rows("ice 0 -3600 62.5 pond").unwrap().has_text);
}

#[test]
fn a_line_that_release_1_skips_is_still_skipped() {
    for line in
        ["Spring Cup", "Ice 2", "ring of hills", "start", "world of hills", "ice 1 2 3 on the far side"]
    {
        assert_eq!(read_back(line), [], "{line}");
    }
    let warnings = with_rows("Part 2\nPart 3\nring 0 0 90 at the very top").unwrap().warnings;
    let said = Vec::from_iter(
        warnings.iter().map(|warning| (warning.line(), warning.help.contains("`ring x y radius`"))),
    );
    assert_eq!(said, [(Some(6), false), (Some(8), true)]);
}

#[test]
fn a_world_is_named_below_the_colours_and_leaves_the_level_plain() {
    for row in ["world storm", "World: STORM", "world = \"storm\"", "world,storm,,", "world storm // wet"] {
        let Parsed { level, warnings, has_text, .. } = with_rows(row).unwrap();
        assert_eq!((level.world, warnings.len()), (Some(World::Storm), 0), "{row}");
        assert!(level.is_plain() && has_text == row.contains("//"), "{row}");
        assert_eq!(parse(level.to_dat().as_bytes()).unwrap().level, level);
    }
    let titled = parse(b"World Garden\n9 9 9\n8 8 8\n7 7 7\n0").unwrap();
    assert_eq!((titled.level.world, titled.warnings.len()), (None, 0));
}

#[test]
fn an_unknown_or_second_world_is_only_a_warning() {
    let parsed = with_rows("world lava\nworld cosmos\nworld meadow").unwrap();
    assert_eq!(parsed.level.world, Some(World::Cosmos));
    assert_eq!(Vec::from_iter(parsed.warnings.iter().map(Problem::line)), [Some(6), Some(8)]);
    assert!(parsed.warnings[0].help.contains("inferno") && parsed.has_text);
}

#[test]
fn a_mistake_is_refused_at_its_line_and_by_its_cause() {
    let many = |row: &str, count| format!("{row}\n").repeat(count);
    for (fine, refused, line, message) in [
        ("boost 0 0 80 0", "boots 0 0 80 0", 6, "the nearest word is `boost`"),
        ("ring 0 0 80", "SRING 0 0 80", 6, "the nearest word is `ring`"),
        ("spring 0 0 80 90", "SRING 0 0 80 90", 6, "the nearest word is `spring`"),
        ("ice 0 0 80", "mountain 0 0 80", 6, "`mountain` is not a number"),
        ("ice 0 0 80", "ice 0 0 8O", 6, "`8O` is not a number"),
        ("ice 0 0 80", "ice 0 0 80 5", 6, "has 4 numbers where 3 belong"),
        ("pulse 0 0 80 5 4", "pulse 0 0 80 5", 6, "has 4 numbers where 5 or 6 belong"),
        ("ice 0 0 1", "ice 0 0 0", 6, "the radius must be positive"),
        ("ring 0 20000 9", "ring 0 20001 9", 6, "the y is beyond the limit"),
        ("boost 0 0 9 720", "boost 0 0 9 1e999", 6, "the heading is beyond the limit"),
        ("start 700 -6000", "start 701 0", 6, "the start is off the field"),
        ("start 0 0", "start 0 0\nstart 0 9", 7, "the limit of 1 start"),
        ("spring 0 0 9 20", "spring 0 0 9 19", 6, "from 20 to 1500"),
        ("spring 0 0 9 1500", "spring 0 0 9 1501", 6, "from 20 to 1500"),
        ("pulse 0 0 90 9 0.5", "pulse 0 0 90 9 0.49", 6, "from 0.5 to 120 seconds"),
        ("pulse 0 0 90 9 120", "pulse 0 0 90 9 121", 6, "from 0.5 to 120 seconds"),
        ("pulse 0 0 90 -954 1", "pulse 0 0 90 -955 1", 6, "top would move at 3001 units/s"),
        ("slide 0 0 90 9 0 477 1", "slide 0 0 90 9 0 478 1", 6, "centre would move at 3004 units/s"),
        (&many("ring 0 0 9", 32), &many("ring 0 0 9", 33), 38, "the limit of 32 rings"),
        (&many("ice 0 0 9\nsand 0 0 9", 256), &many("ice 0 0 9", 9000), 518, "the limit of 512 discs"),
        (&many("pulse 0 0 9 9 9", 64), &many("pulse 0 0 9 9 9", 65), 70, "the limit of 64 moving bumps"),
    ] {
        assert!(!read_back(fine).is_empty());
        let problem = with_rows(refused).unwrap_err();
        assert!(problem.line() == Some(line) && problem.message.contains(message), "{problem}");
    }
    assert_eq!(parse(b"ice 1 2 3").unwrap_err().message, "the file has no colours");
}

fn extras() -> impl Strategy<Value = Extra> {
    let number = prop_oneof![20.0..100.0_f64, (20_000..100_000).prop_map(|parts| f64::from(parts) / 1000.0)];
    let kinds = prop::sample::select(&ExtraKind::ALL[1..]);
    (kinds, prop::collection::vec(number, 8))
        .prop_map(|(kind, values)| Extra::from_values(kind, &values[..kind.columns().len()]).unwrap())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn writing_then_reading_changes_nothing(extras in prop::collection::vec(extras(), 1..6)) {
        let level = Level { extras, ..with_rows("").unwrap().level };
        let parsed = parse(level.to_dat().as_bytes()).unwrap();
        prop_assert_eq!((parsed.level, parsed.warnings, parsed.has_text), (level, vec![], false));
    }

    #[test]
    fn any_typing_gives_a_level_within_the_limits_or_a_problem(
        edits in prop::collection::vec((0..70_usize, "[-0-9 \t\n,.:=;'\"#eOé]{0,4}"), 1..5),
    ) {
        let mut rows = "slide 0 0 160 -220 400 0 4 0.5\nspring 0 -1300 90 260\nstart 0 -5000\n".to_owned();
        for (at, typed) in edits {
            rows.replace_range(rows.floor_char_boundary(at)..rows.ceil_char_boundary((at + 1).min(rows.len())), &typed);
        }
        match with_rows(&rows) {
            Ok(parsed) => prop_assert_eq!(parsed.level.check_limits(), Ok(())),
            Err(problem) => prop_assert!(problem.line().is_some() && !problem.render("any.dat").is_empty()),
        }
    }
}
