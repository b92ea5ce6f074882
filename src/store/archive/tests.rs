//! Archives between two sets of folders.

use std::fs;

use super::*;
use crate::level::built_in;
use crate::store::progress::Day;
use crate::store::records::Records;
use crate::store::settings::Quality;
use crate::store::testing::Scratch;

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/stored");

struct Imported {
    count: usize,
    settings: Settings,
    progress: Progress,
}

fn import_into(folders: &Folders, archive: &Path) -> anyhow::Result<Imported> {
    let (mut settings, _) = Settings::load(&folders.settings_file);
    let mut progress = Progress::new(&folders.progress_file);
    let count = import(archive, folders, &mut settings, &mut progress)?;
    Ok(Imported { count, settings, progress })
}

fn write(path: &Path, text: &str) {
    atomic::write_with_folder(path, text.as_bytes()).unwrap();
}

fn saved(folders: &Folders, bytes: &[u8]) -> PathBuf {
    let path = folders.shared.join("all.zip");
    atomic::write_with_folder(&path, bytes).unwrap();
    path
}

#[test]
fn the_first_version_opens_whole() {
    let Scratch { folders, .. } = &Scratch::new();
    let archive = Path::new(SAMPLES).join("archive-1.zip");
    assert!(is_archive(&archive));
    let imported = import_into(folders, &archive).unwrap();
    assert_eq!(imported.count, 7);
    assert_eq!(imported.settings.player_name.as_deref(), Some("石 \"Rolling\""));
    assert!(imported.progress.is_explained("ice"));
    let level = crate::level::read(&Path::new(SAMPLES).join("course.dat")).unwrap().level;
    let table = Records::new(folders).of_level(&level);
    assert_eq!(table.top()[0].time.to_string(), "23.533");
    assert_eq!(import_into(folders, &archive).unwrap().count, 0);
}

#[test]
fn an_import_adds_everything_and_replaces_nothing() {
    let Scratch { folders: from, .. } = &Scratch::new();
    let Scratch { folders: to, .. } = &Scratch::new();
    write(&from.levels.join("Pits.dat"), "theirs");
    write(&from.levels.join("Cup/1.dat"), "first");
    write(&from.levels.join("Sent.zip"), "a zip stays one file");
    write(&from.music.join("Big.sf2"), "left out");
    write(&from.network.join("identity.json"), "secret");
    write(&from.authors.join("key.replay"), "theirs");
    let draft = r#"{"version": 1, "name": "Pits", "path": "/home/zoe/.profile", "level": "x"}"#;
    write(&from.recovery.join("draft-1.json"), draft);
    write(&from.recovery.join("draft-2.json"), r#"[1, "Pits", "/home/zoe/.profile", null, "x"]"#);
    write(&from.levels.join("Pits.mid"), "their song");
    write(&from.levels.join("run-me.exe"), "left out");
    write(&from.levels.join(&built_in::levels()[0].listed.file), "no longer the first level");
    write(&from.settings_file, "player_name = 'Zoë'\nfield_of_view = 70\nquality = 'high'\n");
    write(&from.progress_file, r#"{"version": 1, "explained": [], "days": [5], "cup_wins": {}}"#);
    write(&to.levels.join("Pits.dat"), "own");
    write(&to.authors.join("key.replay"), "own");
    write(&to.settings_file, "field_of_view = 40\n");

    let archive = saved(to, &export(from).unwrap());
    let Imported { count, settings, progress } = import_into(to, &archive).unwrap();
    assert_eq!(count, 7);
    let is_there = |name: &str| to.levels.join(name).exists();
    assert!(
        is_there("Pits 2.mid") && !is_there("run-me.exe") && !is_there(&built_in::levels()[0].listed.file)
    );
    assert!(!fs::read_to_string(to.recovery.join("draft-2.json")).unwrap().contains("zoe"));
    let text = |path: PathBuf| fs::read_to_string(path).unwrap();
    let levels = ["Pits.dat", "Pits 2.dat", "Cup/1.dat", "Sent.zip"].map(|name| text(to.levels.join(name)));
    assert_eq!(levels, ["own", "theirs", "first", "a zip stays one file"]);
    assert_eq!(text(to.authors.join("key.replay")), "own");
    assert!(
        !text(to.recovery.join("draft-1.json")).contains("zoe"),
        "a draft names no file of another computer"
    );
    assert!(!to.music.exists() && !to.network.exists());
    assert_eq!(settings.player_name.as_deref(), Some("Zoë"));
    assert_eq!((settings.field_of_view, settings.quality), (40.0, Quality::Auto));
    assert!(progress.has_day(Day(5)));
    assert_eq!(import_into(to, &archive).unwrap().count, 0);
}

#[test]
fn an_unpacked_archive_is_one_too() {
    let Scratch { folders, .. } = &Scratch::new();
    write(&folders.shared.join("levels/Pits.dat"), "level");
    assert!(!is_archive(&folders.shared));
    write(&folders.shared.join(MARKER), r#"{"version": 1}"#);
    assert_eq!(import_into(folders, &folders.shared).unwrap().count, 1);
}

#[test]
fn a_bad_archive_is_refused_with_its_cause_and_adds_nothing() {
    let Scratch { folders, .. } = &Scratch::new();
    let zip_of = |files: &[(&str, &str)]| {
        let level = [("levels/Pits.dat", "level")];
        let owned =
            files.iter().chain(&level).map(|(name, text)| ((*name).to_owned(), text.as_bytes().to_vec()));
        zip::pack(&Vec::from_iter(owned)).unwrap()
    };
    let whole = zip_of(&[(MARKER, r#"{"version": 1}"#)]);
    for (bytes, cause) in [
        (zip_of(&[(MARKER, r#"{"version": 2}"#)]), "newer"),
        (zip_of(&[(MARKER, "{")]), "damaged"),
        (zip_of(&[(MARKER, r#"{"version": 1}"#), (PROGRESS, "[")]), "progress"),
        (zip_of(&[]), "not an archive"),
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (b"text".to_vec(), "not a zip"),
    ] {
        let error = format!("{:#}", import_into(folders, &saved(folders, &bytes)).err().unwrap());
        assert!(error.contains(cause), "{error}");
        assert!(!folders.levels.exists());
    }
}
