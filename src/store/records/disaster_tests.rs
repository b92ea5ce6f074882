//! A kill, a full disk, a read-only folder and two copies at once lose nothing already saved.
//! The test binary starts itself as the copy of the game that they happen to.

use std::env;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::*;
use crate::store::settings::Settings;
use crate::store::testing::{Scratch, level, run};

const DATA_DIR: &str = "MARBLES_TEST_DATA_DIR";
const WAITS: &str = "MARBLES_TEST_WAITS";
const NOBODY: u32 = 65534;

/// Finishes once for each wait, saving the record and a setting, and says what became of each.
#[test]
#[ignore = "the other tests here run it as a child process"]
fn player() {
    let folders = Folders::new(Some(Path::new(&env::var_os(DATA_DIR).unwrap()))).unwrap();
    for wait in env::var(WAITS).unwrap().split(' ').map(|wait| wait.parse::<usize>().unwrap()) {
        match Records::new(&folders).add_level(&run(&level(0), wait)) {
            Ok(_) => println!("\nsaved {wait}"),
            Err(error) => println!("\nno record: {error:#}"),
        }
        let (before, _) = Settings::load(&folders.settings_file);
        let mut after = before.clone();
        *(if wait % 2 == 0 { &mut after.field_of_view } else { &mut after.music_volume }) *= 0.999;
        if let Err(error) = after.save(&folders.settings_file, &before) {
            println!("no settings: {error:#}");
        }
    }
}

fn as_player(mut command: Command, scratch: &Scratch, waits: impl Iterator<Item = usize>) -> Command {
    let waits: Vec<_> = waits.map(|wait| wait.to_string()).collect();
    command.args(["--ignored", "--nocapture", "disaster_tests::player"]).stdout(Stdio::piped());
    command.env(DATA_DIR, scratch.root.path()).env(WAITS, waits.join(" "));
    command
}

fn this_binary() -> Command {
    Command::new(env::current_exe().unwrap())
}

/// The times in the table, once every file has been found whole.
fn whole_table(folders: &Folders) -> Vec<Time> {
    let records = Records::new(folders);
    let table = records.of_level(&level(0));
    assert_eq!((&table.notices, Settings::load(&folders.settings_file).1), (&vec![], vec![]));
    table.top().iter().map(|record| records.replay(&record.legs[0]).unwrap().time.unwrap()).collect()
}

fn time_after(wait: usize) -> Time {
    run(&level(0), wait).time.unwrap()
}

/// Every folder and file, with the files' bytes.
fn snapshot(path: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let inside = fs::read_dir(path).into_iter().flatten().flat_map(|entry| snapshot(&entry.unwrap().path()));
    let mut all: Vec<_> = inside.chain([(path.to_owned(), fs::read(path).unwrap_or_default())]).collect();
    all.sort();
    all
}

/// A better run meets a disaster, and must be told so and change nothing.
fn assert_nothing_changes(scratch: &Scratch, command: Command, cause: &str) {
    let before = snapshot(scratch.root.path());
    let output = as_player(command, scratch, 0..1).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    for failure in ["no record: cannot save", "no settings: cannot save"] {
        assert!(said.lines().any(|line| line.starts_with(failure) && line.contains(cause)), "{output:?}");
    }
    assert!(snapshot(scratch.root.path()) == before);
    assert_eq!(whole_table(&scratch.folders).len(), TOP);
}

fn with_a_full_table() -> Scratch {
    let scratch = Scratch::new();
    assert!(as_player(this_binary(), &scratch, 1..=TOP).output().unwrap().status.success());
    scratch
}

#[test]
fn a_kill_at_any_moment_loses_nothing_saved() {
    let scratch = Scratch::new();
    let mut saved = Vec::new();
    for round in 0..25 {
        // Each run beats all before it, so each save also removes a record.
        let slowest = 2600 - 100 * round;
        let mut child = as_player(this_binary(), &scratch, (slowest - 99..=slowest).rev()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut waits = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<usize>().ok());
        saved.push(waits.next().unwrap());
        std::thread::sleep(Duration::from_micros(397 * round as u64));
        child.kill().unwrap();
        child.wait().unwrap();
        saved.extend(waits);

        let table = whole_table(&scratch.folders);
        for time in saved.iter().rev().take(TOP).map(|&wait| time_after(wait)) {
            assert!(
                table.contains(&time) || (table.len() == TOP && table[TOP - 1] < time),
                "{time} {table:?}"
            );
        }
    }
}

#[test]
fn two_copies_at_once_keep_the_best_of_both() {
    let scratch = Scratch::new();
    let copies =
        [0, 1].map(|first| as_player(this_binary(), &scratch, (first..60).step_by(2).rev()).spawn().unwrap());
    for copy in copies {
        let output = copy.wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stdout).contains("\nno "),
            "{output:?}"
        );
    }
    assert_eq!(whole_table(&scratch.folders), Vec::from_iter((0..TOP).map(time_after)));
    let (settings, _) = Settings::load(&scratch.folders.settings_file);
    let thirty_steps = |start| (0..30).fold(start, |value: f32, _| value * 0.999);
    assert_eq!(settings.field_of_view, thirty_steps(Settings::default().field_of_view));
    assert_eq!(settings.music_volume, thirty_steps(Settings::default().music_volume));
}

/// A limit on the size of files makes a write fail part way, as a full disk does, and needs no privilege.
#[test]
fn a_full_disk_changes_nothing() {
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" \"$@\""]).arg(env::current_exe().unwrap());
    assert_nothing_changes(&with_a_full_table(), limited, "File too large");
}

#[test]
fn a_read_only_folder_changes_nothing() {
    let scratch = with_a_full_table();
    let set_modes = |folder_mode| {
        for (path, _) in snapshot(scratch.root.path()) {
            let mode = if path.is_dir() { folder_mode } else { 0o644 };
            fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        }
    };
    set_modes(0o555);
    let open_to_all = tempfile::tempdir().unwrap();
    let mut command = this_binary();
    // Permissions do not stop root, so the player is then another user, with a binary that it can reach.
    if fs::metadata(open_to_all.path()).unwrap().uid() == 0 {
        let binary = open_to_all.path().join("tests");
        assert!(Command::new("cp").arg(env::current_exe().unwrap()).arg(&binary).status().unwrap().success());
        for path in [open_to_all.path(), &binary] {
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        command = Command::new(binary);
        command.uid(NOBODY).gid(NOBODY);
    }
    assert_nothing_changes(&scratch, command, "Permission denied");
    set_modes(0o755);
}
