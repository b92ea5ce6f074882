use std::iter::repeat_n;

use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::bits::{BitReader, BitWriter};
use super::*;
use crate::level::limits::MAX_BUMPS;
use crate::level::{Bump, World, built_in};
use crate::physics::Push;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Command, Course};
use crate::store::author_runs;
use crate::store::replay::ReplaySetup;
use crate::store::testing::{level, level_with, replay_of, run, up};

const EXTRAS: &str =
    "ring 0 3000 200\nslide 300 0 90 -20 100 0 2.5 0.25\nice 0 0 80\nring 0.5 4000 300\nworld storm";

/// Bumps anywhere but on the start, of any size and in no order: the hardest to pack.
fn scattered(count: usize, decimals: i32) -> Arc<Level> {
    let mut dice = Pcg64::seed_from_u64(1998);
    let scale = 10_f64.powi(decimals);
    let mut number = |least: f64, most: f64| (dice.random_range(least..most) * scale).round() / scale + 0.0;
    let bump = |_| Bump {
        x: number(-700.0, 700.0),
        y: number(-5400.0, 6000.0),
        radius: number(40.0, 400.0),
        height: number(-400.0, 400.0),
    };
    Arc::new(Level { bumps: (0..count).map(bump).collect(), ..Level::clone(&level(0)) })
}

/// About ten changes of keys a second. It keeps near the start, so that no fall cuts it short.
fn busy_keyboard(level: &Arc<Level>, seconds: u32) -> Arc<Replay> {
    let mut dice = Pcg64::seed_from_u64(1);
    let mut commands = Vec::new();
    while commands.len() < (seconds * TICKS_PER_SECOND) as usize {
        let [x, y] = [(); 2].map(|()| f64::from(dice.random_range(-1..=1)));
        let ticks = dice.random_range(4..=36);
        for (sign, ticks) in [(1.0, ticks), (-1.0, ticks), (-1.0, ticks + 1), (1.0, ticks + 1)] {
            commands.extend(repeat_n(Command::from(Push::new(sign * x, sign * y)), ticks));
            commands.push(Command::default());
        }
    }
    let mut run = replay_of(level, commands);
    run.player = "Zoë Featherstonehaug".to_owned();
    Arc::new(run)
}

fn challenge() -> Shared {
    let level = level_with(EXTRAS);
    Shared::of_run(Arc::new(run(&level, 7))).with_author_run(Some(Arc::new(run(&level, 30))))
}

/// A code with a valid checksum around whatever is written.
fn forged(write: impl FnOnce(&mut BitWriter)) -> Result<Shared, CodeError> {
    let mut out = BitWriter::default();
    write(&mut out);
    Shared::from_text(&text::write(&out.into_bytes()))
}

/// Up to the count of bumps.
fn write_beginning(out: &mut BitWriter, name: &str) {
    out.text(name);
    out.text("");
    out.flag(false);
    out.bytes(&[9; 9]);
}

#[test]
fn a_level_and_its_runs_come_back_the_same() {
    let level = level_with(EXTRAS);
    let own = Arc::new(run(&level, 7));
    let gives_up = [up(); 300].into_iter().chain([Command { push: Push { x: -128, y: 3 }, give_up: true }]);
    let setup = ReplaySetup {
        level: level.clone(),
        level_name: "丘",
        player: "Zoë",
        from: Some(DVec2::new(0.1, -3.0)),
    };
    for shared in [
        challenge(),
        Shared::of_level("", level.clone()),
        Shared::of_level("Hill", level.clone()).with_author_run(Some(own.clone())),
        Shared::of_run(own.clone()).with_author_run(Some(own)),
        Shared::of_run(Arc::new(Replay::record(setup, &Course::new(&level).unwrap(), gives_up))),
        Shared::of_run(Arc::new(replay_of(&level, []))),
    ] {
        let code = shared.to_code();
        assert!(
            code.starts_with("CMarb1") && code.chars().all(|each| each.is_ascii_alphanumeric()),
            "{code}"
        );
        assert_eq!(Shared::from_text(&code), Ok(shared));
    }
}

#[test]
fn a_level_of_150_bumps_and_a_keyboard_run_fit_a_chat_message() {
    for decimals in 0..=3 {
        let level = scattered(150, decimals);
        println!(
            "{decimals} decimals: {} characters",
            Shared::of_level("Hill", level.clone()).to_code().len()
        );
        for (seconds, least_changes, most_decimals) in [(20, 180, 1), (45, 450, 0)] {
            let run = busy_keyboard(&level, seconds);
            let changes = run.commands().chunk_by(PartialEq::eq).count();
            let shared = Shared::of_run(run);
            let code = shared.to_code();
            println!("  {} with {changes} changes of keys in {seconds} s", code.len());
            assert!(changes >= least_changes && (decimals > most_decimals || code.len() <= CHAT_CHARS));
            assert_eq!(Shared::from_text(&code), Ok(shared));
        }
    }
}

#[test]
fn the_authors_run_gives_way_only_if_that_makes_the_code_fit() {
    let has_author = |bumps| {
        let mut level = Level::clone(&scattered(bumps, 0));
        // Beside the field, so that both runs finish.
        level.bumps.iter_mut().for_each(|bump| bump.x += 5000.0);
        let level = Arc::new(level);
        let wobble = |tick: u32| {
            Command::from(Push { x: 0, y: 127 - (tick * tick % 61) as i8 * i8::from(tick < 400) })
        };
        let author = Arc::new(replay_of(&level, (0..).map(wobble)));
        let code = Shared::of_run(Arc::new(run(&level, 1))).with_author_run(Some(author)).to_code();
        (code.len() <= CHAT_CHARS, Shared::from_text(&code).unwrap().author_run.is_some())
    };
    assert_eq!([10, 230, 400].map(has_author), [(true, true), (true, false), (false, true)]);
}

#[test]
fn a_built_in_level_goes_by_its_key_and_keeps_its_world() {
    for built_in in built_in::all() {
        let shared = Shared::of_level(&built_in.listed.name, built_in.level.clone());
        assert!(shared.to_code().len() < 80);
        assert_eq!(Shared::from_text(&shared.to_code()), Ok(shared));
    }
    let mut run = author_runs::built_in(2);
    run.level = Arc::new(Level { world: Some(World::Cosmos), ..Level::clone(&run.level) });
    let shared = Shared::of_run(Arc::new(run));
    assert_eq!(Shared::from_text(&shared.to_code()), Ok(shared));
    let unknown = forged(|out| {
        out.text("");
        out.text("");
        out.flag(true);
        out.bytes(&[7; 16]);
    });
    assert_eq!(unknown, Err(CodeError::UnknownLevel));
}

#[test]
fn a_code_is_found_in_a_link_or_a_mail() {
    let shared = challenge();
    let code = shared.to_code();
    let wrapped = |text: &str, width: usize, gap: &str| {
        Vec::from_iter(text.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap())).join(gap)
    };
    let link = format!("https://example.org/marbles/?x=20#{code}");
    for text in [
        format!("  `{code}`\n"),
        format!("Try this, on CMarb 2 or later: <{link}>. Yours, Zoë"),
        format!("On Monday, Zoë wrote:\r\n> > {}\r\n> > Yours", wrapped(&link, 37, "\r\n> > ")),
        wrapped(&code, 3, "=\r\n"),
        wrapped(&code, 20, "\u{ad}\u{200b} "),
        wrapped(&code, 20, "<br>\n&gt; "),
        format!(
            "https://safe.example/?url=https%3A%2F%2Fexample.org%2F%23{}&data=1",
            wrapped(&code, 50, "%0D%0A%3E%20")
        ),
    ] {
        assert_eq!(Shared::from_text(&text).as_ref(), Ok(&shared), "{text}");
    }
}

#[test]
fn every_cut_and_every_changed_letter_is_refused() {
    let code = challenge().to_code();
    for end in 10..code.len() {
        assert_eq!(Shared::from_text(&code[..end]), Err(CodeError::CutShort(code.len() - end)));
    }
    for place in 0..code.len() {
        for letter in ["0", "Q", "z", ""].into_iter().filter(|&letter| letter != &code[place..=place]) {
            let changed = [&code[..place], letter, &code[place + 1..]].concat();
            assert!(Shared::from_text(&changed).is_err(), "{place} {letter}");
        }
    }
    assert_eq!(Shared::from_text(&code[..7]), Err(CodeError::OnlyBeginning));
    assert_eq!(Shared::from_text(&code[3..]), Err(CodeError::NoBeginning));
    assert_eq!(Shared::from_text(&code.replacen('1', "2", 1)), Err(CodeError::Newer(2)));
    assert_eq!(Shared::from_text("Crazy Marbles 1998"), Err(CodeError::Missing));
}

#[test]
fn a_code_passes_the_limits_of_a_file() {
    let refusal = |bump: Bump, count| {
        let level = Level { bumps: vec![bump; count], ..Level::clone(&level(0)) };
        Shared::from_text(&Shared::of_level("", Arc::new(level)).to_code()).unwrap_err().to_string()
    };
    let hill = level(0).bumps[0];
    for (message, words) in [
        (refusal(hill, MAX_BUMPS + 1), "limit of 20000 bumps"),
        (refusal(hill, 257), "limit of 256"),
        (refusal(Bump { x: f64::NAN, ..hill }, 1), "x is beyond the limit"),
        (refusal(Bump { radius: 0.0, ..hill }, 1), "radius"),
        (refusal(Bump { y: -5900.0, radius: 2000.0, height: 900.0, ..hill }, 1), "in a hole"),
    ] {
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_forged_run_is_refused_and_one_of_other_physics_leaves_the_level() {
    let with_run = |physics: u64, ticks: i64| {
        forged(|out| {
            write_beginning(out, "a\x1b[2J\u{202e}\nb");
            [0, 0, 1].into_iter().for_each(|count| out.count(count));
            out.fixed(0b10, 2);
            out.golomb(physics, 0);
            out.text("");
            out.flag(false);
            out.count(1);
            [ticks, 0, 127, 0].into_iter().for_each(|number| columns::write_integers(out, &[number]));
            out.fixed(0, 32);
        })
    };
    assert!(with_run(1, 1 << 39).unwrap_err().to_string().contains("limit of 5401 ticks"));
    assert!(with_run(1, 100).unwrap_err().to_string().contains("do not give the run"));
    let later = with_run(99, 100).unwrap();
    assert!(later.run.is_none() && later.warning.is_some());
    assert_eq!(later.name, "a\u{fffd}[2J\u{fffd} b");

    let unfinished = Arc::new(replay_of(&level(0), [up()]));
    let code = Shared::of_level("", level(0)).with_author_run(Some(unfinished)).to_code();
    assert_eq!(Shared::from_text(&code), Err(CodeError::Damaged("its author's run is no finish")));
}

#[test]
fn a_run_that_is_not_verified_in_time_is_left_out() {
    let shared = challenge();
    let passed = Deadline::after(std::time::Duration::ZERO);
    let opened = body::read(&body::write(&shared), passed).unwrap();
    assert_eq!((opened.main_run(), &opened.level), (None, &shared.level));
    assert!(opened.warning.unwrap().contains("too long"));
    assert!(shared.run.unwrap().verify_by(passed).unwrap_err().to_string().contains("too long"));
}

fn reals() -> impl Strategy<Value = Vec<f64>> {
    let typed =
        (-20_000_000..20_000_000, 0..9).prop_map(|(digits, places)| f64::from(digits) / 10_f64.powi(places));
    let any_bits = any::<u64>().prop_map(f64::from_bits);
    let number = prop_oneof![4 => (-3..3).prop_map(f64::from), 4 => typed, 1 => any_bits, 1 => Just(-0.0)];
    prop::collection::vec(number, 1..40)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_column_keeps_every_bit(numbers in reals()) {
        let mut out = BitWriter::default();
        columns::write_reals(&mut out, &numbers);
        let read = columns::read_reals(&mut BitReader::new(&out.into_bytes()), numbers.len()).unwrap();
        prop_assert!(read.iter().map(|number| number.to_bits()).eq(numbers.iter().map(|number| number.to_bits())));
    }

    #[test]
    fn any_inputs_come_back(holds in prop::collection::vec((any::<(i8, i8)>(), prop::bool::weighted(0.02), 1..9_usize), 0..30)) {
        let held = |((x, y), give_up, ticks)| repeat_n(Command { push: Push { x, y }, give_up }, ticks);
        let shared = Shared::of_run(Arc::new(replay_of(&level(0), holds.into_iter().flat_map(held))));
        prop_assert_eq!(Shared::from_text(&shared.to_code()), Ok(shared));
    }

    #[test]
    fn any_text_around_a_signature_is_refused(before in ".{0,20}", after in "[0-9A-Za-z %=>é\n]{0,60}") {
        let text = format!("{before}CMarb100{after}");
        prop_assert!(Shared::from_text(&text).is_err());
    }

    /// Anyone can compute a checksum, so the changes are made under it.
    #[test]
    fn whatever_opens_is_within_the_limits_and_verifies(flips in prop::collection::vec(any::<usize>(), 1..4)) {
        let level = level_with(EXTRAS);
        let mut bytes = body::write(&Shared::of_run(Arc::new(replay_of(&level, [up(); 20]))));
        for bit in flips {
            let length = bytes.len();
            bytes[bit / 8 % length] ^= 1 << (bit % 8);
        }
        if let Ok(shared) = body::read(&bytes, Deadline::NEVER) {
            prop_assert_eq!(&crate::level::parse(shared.level.to_dat().as_bytes()).unwrap().level, &*shared.level);
            prop_assert!(shared.run.is_none_or(|run| run.verify().is_ok()));
            prop_assert!(!shared.name.contains(char::is_control));
        }
    }
}
