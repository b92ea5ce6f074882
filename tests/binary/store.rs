//! Replays and records through the command line: `--out`, `verify` and `scores`.
//! `tests/samples/stored` holds a file of each format version, and every one must go on opening.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::game;

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/stored").join(name)
}

fn simulate_into(mut command: Command, replay: &Path) -> Command {
    command.arg("simulate").arg(sample("course.dat")).arg("--inputs").arg(sample("inputs.txt"));
    command.arg("--out").arg(replay);
    command
}

fn lines(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn verify(replay: &Path) -> Value {
    let output = game().arg("verify").arg(replay).arg("--json").output().unwrap();
    let report = lines(&output).remove(0);
    assert_eq!(output.status.code(), Some(i32::from(report["valid"] != true)), "{output:?}");
    report
}

fn scores(data_dir: &Path, flags: &[&str]) -> Output {
    let output = game().arg("scores").arg("--data-dir").arg(data_dir).args(flags).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

#[test]
fn a_simulated_run_verifies_with_the_time_that_it_printed() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("пробег 走.replay");
    for (flags, from) in [(&[][..], json!(null)), (&["--from", "-100,-300"], json!([-100.0, -300.0]))] {
        let output = simulate_into(game(), &replay).args(flags).output().unwrap();
        let csv = String::from_utf8(output.stdout).unwrap();
        let last: Vec<_> = csv.lines().last().unwrap().split(',').collect();
        let report = verify(&replay);
        assert_eq!(
            (last[11], report["time"].as_f64(), &report["from"]),
            ("finished", last[1].parse().ok(), &from)
        );
    }
}

#[test]
fn a_solved_run_verifies_with_the_solver_s_time() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("solved.replay");
    let mut solve = game();
    solve.arg("solve").arg(sample("course.dat")).args(["--quick", "--json", "--out"]).arg(&replay);
    let solved = lines(&solve.output().unwrap()).remove(0);
    assert_eq!(verify(&replay)["time"].as_f64(), Some(solved["time"].as_f64().unwrap()));
}

#[test]
fn every_sample_replay_opens_and_the_one_of_today_s_physics_verifies() {
    let reports: Vec<_> = files_in(&sample("replays")).iter().map(|replay| verify(replay)).collect();
    let advice = "if the physics has changed, see \"Changing a format\" in docs/files.md";
    for report in reports.iter().filter(|report| report["valid"] != true) {
        assert!(
            report["error"].as_str().unwrap().contains("plays but cannot be verified"),
            "{report}: {advice}"
        );
    }
    assert!(
        reports.iter().any(|report| report["falls"] == 1 && report["time"].is_f64()),
        "{reports:?}: {advice}"
    );
}

#[test]
fn a_run_is_still_written_byte_for_byte_as_its_format_s_sample() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("again.replay");
    for (level, inputs, stored) in [
        ("course.dat", "inputs.txt", "replays/format-1-physics-1.replay"),
        ("extras.dat", "extras-inputs.txt", "replays/format-2-physics-1.replay"),
    ] {
        let mut simulate = game();
        simulate.arg("simulate").arg(sample(level)).arg("--inputs").arg(sample(inputs));
        assert!(simulate.arg("--out").arg(&replay).output().unwrap().status.success());
        assert!(verify(&replay)["time"].is_f64(), "{stored}");
        let advice = "if the physics has changed, see \"Changing a format\" in docs/files.md";
        assert!(fs::read(&replay).unwrap() == fs::read(sample(stored)).unwrap(), "{stored}: {advice}");
    }
}

#[test]
fn a_bad_replay_is_refused_with_its_cause_and_left_as_it_is() {
    let whole = fs::read(&files_in(&sample("replays"))[0]).unwrap();
    let with_byte = |at: usize, change: u8| {
        let mut bytes = whole.clone();
        bytes[at] ^= change;
        bytes
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.replay");
    assert!(verify(&path)["error"].as_str().unwrap().contains("cannot be read"));
    for (bytes, cause) in [
        (Vec::new(), "not a Crazy Marbles replay"),
        (fs::read(sample("course.dat")).unwrap(), "not a Crazy Marbles replay"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (with_byte(whole.len() / 2, 1), "damaged"),
        (with_byte(8, 0x40), "newer Crazy Marbles"),
        ([whole.clone(), vec![0; 8 << 20]].concat(), "over the limit"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let report = verify(&path);
        assert!(report["error"].as_str().unwrap().contains(cause), "{report}");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("best.replay");
    fs::write(&replay, "the old run").unwrap();
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\"", crate::GAME]);
    let output = simulate_into(limited, &replay).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("best.replay: File too large"), "{output:?}");
    assert_eq!(fs::read_to_string(&replay).unwrap(), "the old run");
    assert_eq!(files_in(folder.path()), [replay]);
}

#[test]
fn scores_lists_the_first_format_marks_old_physics_and_reports_damage() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(lines(&scores(folder.path(), &["--json"])), Vec::<Value>::new());
    for file in files_in(&sample("v1")) {
        let copy = folder.path().join(file.strip_prefix(sample("v1")).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(&file, copy).unwrap();
    }
    let listed = lines(&scores(folder.path(), &["--json"]));
    let facts =
        listed.iter().map(|record| json!([record["level"], record["name"], record["time"], record["clean"]]));
    assert_eq!(
        Vec::from_iter(facts),
        [json!(["Course", "Zoë", 23.533, null]), json!(["Twice", "Zoë", 47.066, false])]
    );

    let [of_level, of_set] = &files_in(&folder.path().join("records"))[..] else { panic!() };
    let text = fs::read_to_string(of_level).unwrap();
    fs::write(of_level, text.replace("\"physics\": 1", "\"physics\": 0").replace("Zoë", "\\u001b[2J"))
        .unwrap();
    fs::write(of_set, "{").unwrap();
    let output = scores(folder.path(), &[]);
    let shown = String::from_utf8_lossy(&output.stdout);
    assert!(
        shown.contains("(old physics)") && !shown.contains('\x1b') && !shown.contains("Twice"),
        "{shown}"
    );
    assert!(String::from_utf8_lossy(&output.stderr).contains("set aside as"), "{output:?}");
    assert_eq!(fs::read_to_string(&files_in(of_set.parent().unwrap())[0]).unwrap(), "{");
}

#[test]
fn completions_know_the_commands_in_every_shell() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = game().args(["completions", shell]).output().unwrap().stdout;
        assert!(
            ["verify", "data-dir"].iter().all(|word| String::from_utf8_lossy(&script).contains(word)),
            "{shell}"
        );
    }
}
