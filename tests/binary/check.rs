//! `check`, driven as a user would, on level files as people save them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::{Value, json};

use crate::game;

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/as-typed")
}

fn check(paths: &[PathBuf], flags: &[&str]) -> Output {
    game().arg("check").args(paths).args(flags).output().unwrap()
}

fn reports(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_sample_has_its_expected_outcome() {
    let colors = json!([[40, 110, 200], [235, 235, 225], [230, 50, 40]]);
    let bumps = json!([
        [-300.0, -4200.0, 120.0, 600.0],
        [250.5, -3100.0, 80.0, -150.0],
        [0.0, -1000.0, 200.0, -1000.0],
        [720.0, 450.0, 150.0, 1000.0],
        [-125.25, 2500.0, 50.0, -62.5],
        [410.0, 5200.0, 175.0, 300.0]
    ]);
    let table = fs::read_to_string(samples().join("expected.tsv")).unwrap();
    assert_eq!(table.lines().count(), fs::read_dir(samples()).unwrap().count());
    for row in table.lines().skip(1) {
        let [file, outcome, line, ..] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let output = check(&[samples().join(file)], &["--json"]);
        let report = &reports(&output)[0];
        assert_eq!(output.status.code(), Some(i32::from(outcome == "refused")), "{report}");
        let said = if outcome == "refused" {
            &report["error"]
        } else {
            assert_eq!((&report["colors"], &report["bumps"]), (&colors, &bumps), "{file}");
            &report["warnings"][0]
        };
        assert_eq!(said["message"].is_string(), outcome != "same", "{report}");
        assert!(line.is_empty() || said["line"].as_u64() == line.parse().ok(), "{report}");
    }
}

#[test]
fn a_refusal_shows_the_file_the_line_the_text_and_the_mend() {
    let output = check(&[samples().join("letter-o.dat")], &[]);
    let said = String::from_utf8_lossy(&output.stderr);
    for part in ["letter-o.dat:8", "250.5  -31OO  80  -150", "        ^^^^^\n", "write -3100"] {
        assert!(said.contains(part), "{said}");
    }
}

#[test]
fn a_bad_path_hides_no_other_in_any_script() {
    let folder = tempfile::tempdir().unwrap();
    let [huge, missing, good] =
        ["huge.dat", "missing.dat", "丘 холм تل.Dat"].map(|name| folder.path().join(name));
    fs::File::create(&huge).unwrap().set_len(1 << 28).unwrap();
    fs::copy(samples().join("clean.dat"), &good).unwrap();

    let output = check(&[huge, missing, good.clone()], &["--json"]);
    let reports = reports(&output);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(reports[0]["error"]["message"], "the file is over the limit of 4 MB");
    assert_eq!(reports[1]["error"]["message"], "there is no such file");
    assert_eq!((reports[2]["path"].as_str(), &reports[2]["error"]), (good.to_str(), &Value::Null));
}

#[test]
fn a_folder_or_a_list_stands_for_its_levels_and_each_is_judged_as_a_course() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let said = || {
        let reports = reports(&check(&[folder.path().to_owned()], &["--json"]));
        Vec::from_iter(
            reports.iter().map(|report| json!([report["warnings"][0]["line"], report["error"]["line"]])),
        )
    };
    write("1 off the field.dat", "9 9 9\n8 8 8\n7 7 7\n2\n0 0 50 50\n4000 0 50 50\n");
    write("2 no start.dat", "9 9 9\n8 8 8\n7 7 7\n1\n0 -5900 2000 900\n");
    assert_eq!(said(), [json!([6, null]), json!([null, 5])]);
    write("set.toml", "[[level]]\nfile = '2 no start.dat'\n");
    assert_eq!(said(), [json!([null, 5])]);
    write("set.toml", "[[level]]\nfile = 2\n");
    assert_eq!(said(), [json!([null, 2])]);
}

#[test]
fn a_medal_time_that_makes_no_sense_is_a_warning_that_names_its_list() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(samples().join("clean.dat"), folder.path().join("a.dat")).unwrap();
    let list = folder.path().join("cup.toml");
    fs::write(&list, "[[level]]\nfile = 'a.dat'\ngold = 50\n").unwrap();
    let output = check(&[list], &[]);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("warning: cup.toml, line 3: the gold time"), "{said}");
}

/// Each example in the manual's part on extras is a whole level, or rows to add to an empty one.
#[test]
fn the_manuals_examples_of_extras_load_without_a_warning_and_can_be_finished() {
    let manual = include_str!("../../docs/levels.md");
    let part = manual.split("\n## ").find(|part| part.starts_with("Living ground")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("example.dat");
    let mut kinds = Vec::new();
    for example in part.split("```").skip(1).step_by(2) {
        let has_colors = example.contains("72 150 168");
        let head = if has_colors { "" } else { "9 9 9\n8 8 8\n7 7 7\n0\n" };
        fs::write(&path, format!("{head}{example}")).unwrap();
        let report = &reports(&check(std::slice::from_ref(&path), &["--json"]))[0];
        assert_eq!((&report["error"], &report["warnings"]), (&Value::Null, &json!([])), "{example}");
        kinds.extend(report["extras"].as_array().unwrap().iter().map(|extra| extra["kind"].to_string()));
        assert!(game().args(["solve", "--quick"]).arg(&path).output().unwrap().status.success(), "{example}");
    }
    kinds.sort();
    kinds.dedup();
    assert_eq!(kinds.join(" ").replace('"', ""), "boost ice pulse ring sand slide spring start");
}

#[test]
fn extras_are_listed_with_their_values() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("living.dat");
    fs::write(&path, "9 9 9\n8 8 8\n7 7 7\n0\nICE 0 -3600 300\npulse 0 0 220 400 3\n").unwrap();
    let expected = json!([
        {"kind": "ice", "values": [0.0, -3600.0, 300.0]},
        {"kind": "pulse", "values": [0.0, 0.0, 220.0, 400.0, 3.0, 0.0]},
    ]);
    assert_eq!(reports(&check(&[path], &["--json"]))[0]["extras"], expected);
}
