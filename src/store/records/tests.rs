//! Ranking, keys and names, and what becomes of files that are damaged, old or too new.
//! `disaster_tests.rs` has what takes a second process.

use std::fs;

use super::*;
use crate::level::parse;
use crate::store::testing::{Scratch, level, replay_of, run, up};

fn times(records: Vec<&Record>) -> Vec<Option<Time>> {
    records.iter().map(|record| Some(record.time)).collect()
}

fn count_files(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_ten_fastest_stay_each_with_its_replay() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    let level = level(0);
    let ranks = [5, 3, 9, 1, 7, 11, 2, 8, 4, 6, 12, 0]
        .map(|wait| records.add_level(&run(&level, wait)).unwrap().rank);
    let expected = [0, 0, 2, 0, 3, 5, 1, 5, 3, 5].map(Some);
    assert_eq!((&ranks[..10], &ranks[10..]), (&expected[..], &[None, Some(0)][..]));

    let table = Records::new(folders).of_level(&level);
    for (wait, record) in table.top().into_iter().enumerate() {
        assert_eq!(records.replay(&record.legs[0]).unwrap(), run(&level, wait));
    }
    assert_eq!(
        [table.top().len(), count_files(&folders.replays), count_files(&records.level_folder(&level))],
        [TOP; 3]
    );
    assert!(records.add_level(&replay_of(&level, [up()])).is_err());
}

#[test]
fn a_table_follows_the_numbers_of_a_level_and_not_its_name_or_layout() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    records.add_level(&run(&level(0), 0)).unwrap();
    let retyped =
        parse(b"Renamed\n40,110,200\n235,235,225\n230,50,40\n1\n-0,0.0,2e2,-30 // hill").unwrap().level;
    assert_eq!(records.of_level(&retyped).top().len(), 1);
    assert_eq!(records.of_level(&level(1)).top().len(), 0);
    assert_eq!(records.of_set([&retyped]).top().len(), 0);
}

#[test]
fn a_clean_run_keeps_its_place_however_many_others_beat_it() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    let add = |wait, retries| {
        let [first, second] = [run(&level(1), wait), run(&level(2), 0)];
        let finishes = [Finish { replay: &first, retries }, Finish { replay: &second, retries: 0 }];
        (
            records.add_set("Cup", &finishes).unwrap(),
            [first, second].iter().map(|leg| leg.time).sum::<Option<Time>>(),
        )
    };
    let (_, slow) = add(100, 0);
    for wait in 0..=TOP {
        assert_eq!(add(wait, 1).0.clean_rank, None);
    }
    let (placed, slower) = add(200, 0);
    assert_eq!((placed.rank, placed.clean_rank), (None, Some(1)));
    let table = records.of_set([&*level(1), &level(2)]);
    assert_eq!(times(table.top_clean()), [slow, slower]);
    assert!(table.top().iter().all(|record| !record.is_clean()));
    assert_eq!(count_files(&folders.replays), 2 * (TOP + 2));
    assert_eq!(records.of_set([&*level(2), &level(1)]).top().len(), 0);
}

#[test]
fn a_name_given_after_the_finish_reaches_the_record_and_its_replay_as_text() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    let mut replay = run(&level(0), 0);
    replay.level_name = "../../CON".into();
    let mut record = records.add_level(&replay).unwrap().record.unwrap();
    records.rename(&mut record, "../石\x07").unwrap();
    assert_eq!(records.of_level(&level(0)).top(), [&record]);
    assert_eq!([&record.player, &records.replay(&record.legs[0]).unwrap().player], ["../石\u{fffd}"; 2]);
    assert_eq!(count_files(&folders.replays), 1);
}

#[test]
fn records_of_old_physics_are_marked_and_never_pushed_out() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    let level = level(0);
    let old = [0, 500].map(|wait| {
        let record = Record { physics: 0, ..records.add_level(&run(&level, wait)).unwrap().record.unwrap() };
        file::write(&record).unwrap();
        record
    });
    for wait in 1..=TOP {
        assert_eq!(records.add_level(&run(&level, wait)).unwrap().rank, Some(wait - 1));
    }
    let table = records.of_level(&level);
    assert_eq!(table.top()[TOP..], old.each_ref());
    assert!(old[0].has_old_physics() && !table.top()[0].has_old_physics());
}

#[test]
fn damage_is_set_aside_and_a_newer_file_is_left_alone() {
    let Scratch { folders, .. } = &Scratch::new();
    let records = Records::new(folders);
    let level = level(0);
    let good = records.add_level(&run(&level, 0)).unwrap().record.unwrap();
    let text = fs::read_to_string(&good.path).unwrap();
    let mut damaged = [
        String::new(),
        text[..40].to_owned(),
        text.replacen("\"time_ms\": ", "\"time_ms\": 1", 1),
        text.replace("\"replay\": \"", "\"replay\": \"../"),
    ];
    for (index, text) in damaged.iter().enumerate() {
        fs::write(good.path.with_file_name(format!("{index}.json")), text).unwrap();
    }
    let newer = good.path.with_file_name("newer.json");
    fs::write(&newer, "{\"version\": 2}").unwrap();

    let table = records.add_level(&run(&level, 1)).unwrap().table;
    assert_eq!((table.top().len(), table.notices.len()), (2, 5));
    let files = list(&records.level_folder(&level)).unwrap();
    let aside = files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "damaged"));
    let mut kept: Vec<_> = aside.map(|path| fs::read_to_string(path).unwrap()).collect();
    kept.sort();
    damaged.sort();
    assert_eq!(kept, damaged);
    assert_eq!(fs::read_to_string(&newer).unwrap(), "{\"version\": 2}");
    assert!(matches!(&records.of_level(&level).notices[..], [only] if only.contains("newer Crazy Marbles")));

    fs::write(records.replay_path(&good.legs[0]), "CMREPLAY").unwrap();
    assert!(records.replay(&good.legs[0]).unwrap_err().to_string().contains("set aside as"));
    assert_eq!(records.of_level(&level).top()[0], &good);
}

#[test]
fn the_first_format_is_still_found_by_its_level() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/stored");
    let records = Records::new(&Folders::new(Some(&samples.join("v1"))).unwrap());
    let level = crate::level::read(&samples.join("course.dat")).unwrap().level;
    for table in [records.of_level(&level), records.of_set([&level, &level])] {
        let replay = records.replay(&table.top()[0].legs[0]).unwrap();
        assert_eq!((&*replay.level, replay.time), (&level, Some(table.top()[0].legs[0].time)));
        let at_the_line = replay.trajectory.at_clock(replay.time.unwrap().seconds());
        assert!((at_the_line.position.y - 6000.0).abs() < 1.0 && at_the_line.falls == 1, "{at_the_line:?}");
    }
}
