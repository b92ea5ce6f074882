//! `solve`, `map` and `generate`, driven as a user would,
//! and the demonstration runs of the five levels.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::process::Output;

use serde_json::Value;
use tempfile::TempDir;

use crate::game;

const NAMES: [&str; 5] = ["meadow", "canyon", "glacier", "causeway", "inferno"];

/// Runs the game in a folder of its own.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_level(name: &str, bump: &str) -> Self {
        let folder = Self::new();
        fs::write(folder.0.path().join(name), format!("0 90 200\n240 240 240\n255 0 0\n1\n{bump}\n"))
            .unwrap();
        folder
    }

    fn run(&self, args: &[&str]) -> Output {
        let mut command = game();
        command.current_dir(self.0.path()).args(["--data-dir", "data"]).args(args).output().unwrap()
    }

    fn succeed(&self, args: &[&str]) -> String {
        let output = self.run(args);
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The time in which these inputs finish the level, which they must do without a fall.
    fn clean_time(&self, level: &str, inputs: &str) -> f64 {
        let table = self.succeed(&["simulate", level, "--inputs", inputs]);
        let last_row = table.lines().last().unwrap();
        assert!(last_row.ends_with(",finished,0"), "{inputs}: {last_row}");
        last_row.split(',').nth(1).unwrap().parse().unwrap()
    }

    fn count_pixels(&self, name: &str, color: [u8; 4]) -> usize {
        let file = BufReader::new(File::open(self.0.path().join(name)).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut bytes).unwrap();
        bytes.chunks(4).filter(|&pixel| pixel == color).count()
    }
}

#[test]
fn each_demonstration_finishes_its_level_within_the_author_time() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    let list: toml::Table = fs::read_to_string(folder.join("levels.toml")).unwrap().parse().unwrap();
    for (index, name) in NAMES.into_iter().enumerate() {
        let inputs = folder.join(format!("demo/{name}.txt"));
        let time = Folder::new().clean_time(&(index + 1).to_string(), inputs.to_str().unwrap());
        assert!(time <= list["level"][index]["author"].as_float().unwrap(), "{name}: {time}");
    }
}

#[test]
fn a_file_comes_before_a_level_of_the_tour_but_not_before_one_of_the_five() {
    let first_row = |folder: &Folder, level: &str| {
        fs::write(folder.0.path().join("none.txt"), "0.1 0 0").unwrap();
        folder.succeed(&["simulate", level, "--inputs", "none.txt"]).lines().nth(1).unwrap().to_owned()
    };
    for (number, is_replaced) in [("5", false), ("6", true)] {
        let with_file = Folder::with_level(number, "0 -5900 900 -77");
        assert_eq!(
            first_row(&with_file, number) != first_row(&Folder::new(), number),
            is_replaced,
            "{number}"
        );
    }
    Folder::new().succeed(&["check", "6"]);
}

#[test]
fn simulate_repeats_the_run_that_solve_reports() {
    let folder = Folder::with_level("hole.dat", "0 0 500 900");
    let report = folder.succeed(&["solve", "hole.dat", "--quick", "--json", "--inputs-out", "run.txt"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!((&report["solved"], &report["falls"]), (&true.into(), &0.into()));
    assert_eq!(report["time"], folder.clean_time("hole.dat", "run.txt"));
}

#[test]
fn solve_fails_on_a_level_with_no_way_and_says_how_far_it_got() {
    let output =
        Folder::with_level("gulf.dat", "0 -3000 2000 9000").run(&["solve", "gulf.dat", "--quick", "--json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["solved"], &report["time"]),
        (Some(1), &false.into(), &Value::Null)
    );
    assert!((-5000.0..-4000.0).contains(&report["furthest"][1].as_f64().unwrap()), "{report}");
}

#[test]
fn a_map_shows_deadly_ground_and_on_request_the_line() {
    const PIT: [u8; 4] = [14, 10, 20, 255];
    const LINE: [u8; 4] = [255, 214, 64, 255];
    let folder = Folder::with_level("hole.dat", "0 1500 500 960");
    folder.succeed(&["map", "hole.dat", "--out", "plain.png"]);
    folder.succeed(&["map", "hole.dat", "--out", "line.png", "--line"]);
    // The deadly disc's radius is 433 units, or 130 pixels; the finish line and the legend are dark too.
    assert!((52_000..58_000).contains(&folder.count_pixels("plain.png", PIT)));
    assert_eq!(folder.count_pixels("plain.png", LINE), 0);
    assert!(folder.count_pixels("line.png", LINE) > 4000);
}

#[test]
fn a_generated_level_passes_check_and_is_solved() {
    let folder = Folder::new();
    for (seed, file) in [("-7", "a.dat"), ("-7", "b.dat"), ("7", "c.dat")] {
        folder.succeed(&["generate", "--seed", seed, "--difficulty", "5", "--out", file]);
    }
    assert!(folder.read("a.dat") == folder.read("b.dat") && folder.read("a.dat") != folder.read("c.dat"));
    folder.succeed(&["check", "a.dat"]);
    folder.succeed(&["solve", "a.dat"]);
}

#[test]
fn mistakes_are_named() {
    let mistakes: [(&[&str], i32, &str); 6] = [
        (&["generate", "--seed", "1", "--difficulty", "6", "--out", "a.dat"], 2, "1, 2, 3, 4 or 5"),
        (&["generate", "--seed", "x", "--out", "a.dat"], 2, "whole number"),
        (&["generate", "--seed", "1", "--out", "absent/a.dat"], 1, "a.dat"),
        (&["map", "1", "--out", "absent/a.png"], 1, "a.png"),
        (&["solve", "absent.dat"], 1, "absent.dat"),
        (&["solve", "31"], 1, "there is no level 31"),
    ];
    for (args, status, cause) in mistakes {
        let output = Folder::new().run(args);
        assert_eq!(output.status.code(), Some(status), "{args:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
