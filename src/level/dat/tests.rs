//! Each kind of file that people save, beyond the samples in `tests/samples/as-typed`,
//! and the properties that hold for every file.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::level::limits::{MAX_BUMPS, MAX_BUMPS_ON_A_SQUARE, MAX_FILE_BYTES, Row};

const COLORS: &str = "40 110 200\n235 235 225\n230 50 40\n";
const PLAIN: &str = "40 110 200\n235 235 225\n230 50 40\n2\n-300 -4200 120 600\n250.5 3100 80 -150\n";

fn plain() -> Level {
    parse(PLAIN.as_bytes()).unwrap().level
}

/// Two bumps, on lines 5 and 6.
fn with_rows(rows: &str) -> Result<Parsed, Problem> {
    parse(format!("{COLORS}2\n{rows}").as_bytes())
}

fn underlined(problem: &Problem) -> &str {
    let excerpt = problem.excerpt.as_ref().unwrap();
    &excerpt.text[excerpt.span.clone()]
}

#[test]
fn reads_every_encoding_and_line_end() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}Холмы и ямы\n{PLAIN}").replace('\n', end);
            let mut files = vec![
                text.clone().into_bytes(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ];
            if !mark.is_empty() {
                files.push(text.chars().flat_map(|each| u32::from(each).to_le_bytes()).collect());
                files.push(text.chars().flat_map(|each| u32::from(each).to_be_bytes()).collect());
            }
            for file in files {
                assert_eq!(parse(&file).unwrap().level, plain(), "{file:?}");
            }
        }
    }
    let ansi =
        [b"40 110 200 235 235 225 230 50 40 2\n\x96300\xa0\x964200 120 600\n", &b"250.5 3100 80 -150"[..]];
    assert_eq!(parse(&ansi.concat()).unwrap().level, plain());
}

#[test]
fn skips_words_and_says_that_writing_would_lose_them() {
    assert!(!parse(PLAIN.replace(' ', ";").as_bytes()).unwrap().has_text);
    let comments = ["//", "#", ";", "%", "--", "'", "!", "REM"].map(|mark| format!("{mark} 1 2 3 4\n"));
    let lines = ["/* 1 2 3 4\n5 6 7 8 */\n", "=====\n", "Holes and hills:\n", "\"# a, b\",,,\n"];
    for text in comments.iter().map(String::as_str).chain(lines) {
        for (at, _) in PLAIN.match_indices('\n') {
            let parsed = parse(format!("{}\n{text}{}", &PLAIN[..at], &PLAIN[at..]).as_bytes()).unwrap();
            assert_eq!((parsed.level, parsed.warnings, parsed.has_text), (plain(), vec![], true), "{text}");
        }
    }
    for label in [" even squares", " (the first of 2)", " ; hill 1 2 3", "#1", " /* 5 */", " <- a note"] {
        let parsed = parse(PLAIN.replace('\n', &format!("{label}\n")).as_bytes());
        assert_eq!(parsed.map(|parsed| parsed.level), Ok(plain()), "{label}");
    }
    for title in ["Level 3", "3 Hills", "sep=;", "Made on 2026-01-02 by me", "r,g,b", "O Canada"] {
        assert_eq!(parse(format!("{title}\n{PLAIN}").as_bytes()).unwrap().level, plain(), "{title}");
    }
}

#[test]
fn reads_numbers_as_they_are_written_around_the_world() {
    for rows in [
        "-300 -4200 120 600\n250,5 3100 80 -150",
        "-300, -4200, 120, 600\n250,5, 3100, 80, -150",
        "\"-300\",\"-4200\",\"120\",\"600\"\n\"250,5\",\"3100\",\"80\",\"-150\"",
        "'-300','-4200','120','600'\n'250.5','3100','80','-150'",
        "-300,\"-4,200\",120,600\n250.5,\"3,100\",80,-150",
        "-300 -4,200.00 120 600\n250.50 3,100.00 80 -150",
        "-300;-4.200;120;600\n250,5;3.100,0;80;-150",
        "-300,000 -4200,000 120,000 600,000\n250,500 3100,000 80,000 -150,000",
        "-300;-4\u{202f}200;120;600\n250,5;3\u{a0}100;80;-150",
        "-300 -4'200 120 600\n250.5 3’100 80 –150",
        "－３００　－４２００　１２０　６００\n２５０．５，３１００，８０，－１５０",
        "| -300 | -4.2E+03 | 120. | 600 |\n| 2,505e2 | 3100 | 80 | -150 |",
        ";-300;-4200;120;600\n;250.5;3100;80;-150",
    ] {
        assert_eq!(with_rows(rows).map(|parsed| parsed.level), Ok(plain()), "{rows}");
    }
    assert_eq!(with_rows("1.125 2 3 4\n1 2 3 4").unwrap().level.bumps[0].x, 1.125);
}

#[test]
fn a_meaning_taken_from_other_numbers_is_told() {
    let parsed = with_rows("-300 -4,200 120 600\n250.5 3100 80 -150").unwrap();
    assert_eq!(underlined(&parsed.warnings[0]), "-4,200");
}

#[test]
fn any_wrapping_loads_when_the_total_is_right() {
    let numbers: Vec<_> = PLAIN.split_whitespace().collect();
    for width in 1..=numbers.len() {
        let text = numbers.chunks(width).map(|line| line.join(" ") + "\n").collect::<String>();
        assert_eq!(parse(text.as_bytes()).map(|parsed| parsed.level), Ok(plain()), "{width} to a line");
    }
}

#[test]
fn refuses_what_it_would_have_to_guess_and_underlines_it() {
    for (rows, line, text) in [
        ("1 2 3\n4 5 6 7 8", 5, "1 2 3"),
        ("1 2 3 4 5\n6 7 8", 5, "1 2 3 4 5"),
        ("1,2,,4\n5,6,7,8", 5, "1,2,,4"),
        ("1 2 3 4\n5 6 7 tall", 6, "tall"),
        ("1 2 3 4\n5 6 7 8 OOO", 6, "OOO"),
        ("1 2 3 4\n5 6 7 (8)", 6, "(8)"),
        ("1 2 3 4\n5 6 7 8%", 6, "8%"),
        ("1 2 3 4\n- 5 6 7 8", 6, "-"),
        ("1 2 3 4\n5 6 7 -1.#IND", 6, "-1.#IND"),
        ("1 2 3 4\n#REF!,6,7,8", 6, "#REF!"),
        ("1 2 3 4\nNaN NaN NaN NaN", 6, "NaN"),
        ("1 2 3 4\nleft far wide deep", 6, "left far wide deep"),
        ("1 2 3 4\n5 6 7 1e999", 6, "1e999"),
        ("1 2 3 4\n5 6 0.5 8", 6, "0.5"),
        ("1 2 3 4\n5 -20000.5 7 8", 6, "-20000.5"),
        ("1;2;3;4\n5;-4.200;7;8", 6, "-4.200"),
        ("1.5 2,5 3 4\n5 1,250 7 8", 6, "1,250"),
        ("1 2 3 4\n5 -4 200 7 8", 6, "5 -4 200 7 8"),
        ("x y height radius\n1 2 3 4\n5 6 7 8", 5, "x y height radius"),
        ("1 2 3 4\n/* 5 6 7 8", 6, "/*"),
    ] {
        let problem = with_rows(rows).expect_err(rows);
        assert_eq!((problem.line(), underlined(&problem)), (Some(line), text), "{rows}");
    }
    assert!(with_rows("1,2,3,4\n5,600,,").unwrap_err().message.contains("has 2 numbers"));
    for (from, to) in [("40 110 200", "4O 11O 2OO"), ("200\n235", "200 235\n"), ("40 110 200", "40 -1 200")] {
        assert_eq!(parse(PLAIN.replace(from, to).as_bytes()).unwrap_err().line(), Some(1), "{to}");
    }
}

#[test]
fn a_quoted_line_is_short_and_harmless() {
    let long = "1 ".repeat(5000);
    let problem = with_rows(&format!("{long}7\x1b[2J7 {long}")).unwrap_err();
    let shown = problem.render("odd\x1b[2J.dat");
    assert!(shown.len() < 600 && !shown.contains('\x1b') && shown.contains("^^^"), "{shown}");
}

#[test]
fn each_limit_is_met_exactly_and_then_refused_by_name() {
    let spread = |index: usize| Bump { x: 0.0, y: index as f64 / 2.0 - 5000.0, radius: 1.0, height: 1.0 };
    let heaped = |_| Bump { x: 50.0, y: 50.0, radius: 20_000.0, height: -20_000.0 };
    for (limit, bump) in [(MAX_BUMPS, spread as fn(usize) -> Bump), (MAX_BUMPS_ON_A_SQUARE, heaped)] {
        let mut level = Level { bumps: (0..limit).map(bump).collect(), ..plain() };
        assert_eq!(parse(level.to_dat().as_bytes()).unwrap().level, level);
        level.bumps.push(bump(limit));
        let problem = parse(level.to_dat().as_bytes()).unwrap_err();
        assert_eq!(problem.line(), Some(limit + 5));
        assert!(problem.message.contains(&limit.to_string()), "{problem}");
        assert_eq!(level.check_limits().unwrap_err().problem.message, problem.message);
    }
    let mut padded = PLAIN.as_bytes().to_vec();
    padded.resize(MAX_FILE_BYTES, b' ');
    assert_eq!(parse(&padded).unwrap().level, plain());
    padded.push(b' ');
    assert!(parse(&padded).unwrap_err().message.contains("4 MB"));
}

#[test]
fn a_level_in_memory_cannot_hold_nan() {
    let mut level = plain();
    level.bumps[1].radius = f64::NAN;
    let violation = level.check_limits().unwrap_err();
    assert_eq!((violation.row, violation.column), (Row::Bump(1), Some(2)));
}

fn levels() -> impl Strategy<Value = Level> {
    let number = || {
        prop_oneof![
            -2e4..2e4_f64,
            (-20_000..=20_000).prop_map(|thousandths| f64::from(thousandths) / 1000.0),
            (-999..999).prop_map(f64::from),
            -1e-300..1e-300,
        ]
    };
    let bump = [number(), number(), number(), number()].prop_map(|[x, y, radius, height]: [f64; 4]| Bump {
        x,
        y,
        radius: radius.abs().max(1.0),
        height,
    });
    let colors = prop_oneof![
        any::<[[u8; 3]; 3]>(),
        any::<[[u8; 3]; 3]>().prop_map(|all| all.map(|color| color.map(|part| part % 2)))
    ];
    (colors, prop::collection::vec(bump, 0..6)).prop_map(|(colors, bumps)| {
        let [even, odd, marble] = colors.map(Color);
        Level { even, odd, marble, bumps, extras: Vec::new(), world: None }
    })
}

fn gives_a_level_or_a_problem(bytes: &[u8]) {
    match parse(bytes) {
        Ok(parsed) => assert_eq!(parsed.level.check_limits(), Ok(())),
        Err(problem) => assert!(problem.render("any.dat").contains("any.dat")),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn writing_then_reading_changes_nothing(level in levels()) {
        let parsed = parse(level.to_dat().as_bytes()).unwrap();
        prop_assert_eq!((parsed.level, parsed.warnings, parsed.has_text), (level, vec![], false));
    }

    #[test]
    fn any_bytes_give_a_level_or_a_problem(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        gives_a_level_or_a_problem(&bytes);
    }

    #[test]
    fn any_typing_gives_a_level_or_a_problem(
        edits in prop::collection::vec((0..PLAIN.len(), "[-0-9 \t\n,.;'\"#/*eO−’１é\u{a0}\u{200b}]{0,4}"), 1..5),
    ) {
        let mut text = PLAIN.to_owned();
        for (at, typed) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.ceil_char_boundary(at + 1), &typed);
        }
        gives_a_level_or_a_problem(text.as_bytes());
    }

    #[test]
    fn a_missing_number_never_shifts_the_rest(level in levels(), at in any::<prop::sample::Index>()) {
        let text = level.to_dat();
        let spaces: Vec<_> = text.match_indices(' ').map(|(space, _)| space).collect();
        let from = *at.get(&spaces);
        let to = from + 1 + text[from + 1..].find([' ', '\n']).unwrap();
        let problem = parse([&text[..from], &text[to..]].concat().as_bytes()).unwrap_err();
        prop_assert_eq!(problem.line(), Some(text[..from].matches('\n').count() + 1));
    }
}
