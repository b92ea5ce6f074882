//! Codes on the command line. `tests/samples/stored/codes` holds a code of each format, which must go on opening.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Output;

use serde_json::Value;

use crate::process::game_with;
use crate::store::{sample, verify};

fn run(args: &[&dyn AsRef<OsStr>]) -> Output {
    game_with(&tempfile::tempdir().unwrap()).args(args).output().unwrap()
}

fn printed(args: &[&dyn AsRef<OsStr>]) -> String {
    let output = run(args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// What `check` reads, without where from.
fn level_in(arg: &dyn AsRef<OsStr>) -> [Value; 3] {
    let report: Value = serde_json::from_str(&printed(&[&"check", &"--json", arg])).unwrap();
    ["colors", "bumps", "extras"].map(|key| report[key].clone())
}

#[test]
fn the_stored_codes_are_those_of_their_replays() {
    for (name, replay, level) in [
        ("codes/format-1-plain.txt", "replays/format-1-physics-1.replay", "course.dat"),
        ("codes/format-1-extras.txt", "replays/format-2-physics-1.replay", "extras.dat"),
    ] {
        assert_eq!(printed(&[&"share", &sample(replay)]), fs::read_to_string(sample(name)).unwrap());
        assert_eq!(verify(&sample(name)), verify(&sample(replay)));
        assert_eq!(level_in(&sample(name)), level_in(&sample(level)));
    }
    assert_eq!(level_in(&sample("codes/format-1-built-in.txt")), level_in(&"3"));
}

#[test]
fn a_wrapped_link_is_taken_wherever_a_level_or_a_replay_is() {
    let replay = sample("replays/format-2-physics-1.replay");
    let code = printed(&[&"share", &replay]);
    let link = format!("> https://example.org/#{}\r\n> {}", &code[..50], &code[50..]);
    let inputs = sample("extras-inputs.txt");
    let ticks = |level: &dyn AsRef<OsStr>| printed(&[&"simulate", level, &"--inputs", &inputs]);
    assert_eq!(ticks(&link), ticks(&sample("extras.dat")));
    assert_eq!(verify(Path::new(&link)), verify(&replay));
    assert_eq!(printed(&[&"share", &link]), code);
    assert!(printed(&[&"check", &link]).starts_with("the code: ok"));
}

#[test]
fn what_cannot_be_opened_or_shared_says_why() {
    let code = printed(&[&"share", &sample("course.dat")]);
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/levels");
    for (command, arg, words) in [
        ("solve", &code[..40], "cut short"),
        ("check", &code[2..], "the beginning of this code"),
        ("verify", &code, "no run"),
        ("share", "https://example.org/#top", "no Crazy Marbles code"),
        ("share", "missing.dat", "no such file"),
        ("share", levels, "as a zip"),
    ] {
        let output = run(&[&command, &arg]);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}
