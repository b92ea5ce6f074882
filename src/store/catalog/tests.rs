//! What the level menu is given for folders as people fill them.
//! A level is summed up as its name, with `!` when it is broken.

use super::*;
use crate::store::testing::{Scratch, level};

fn folder_with(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (name, text) in files {
        crate::platform::atomic::write_with_folder(&scratch.folders.levels.join(name), text.as_bytes())
            .unwrap();
    }
    scratch
}

fn names(entries: &[Entry]) -> String {
    let name = |entry: &Entry| format!("{}{}", entry.name, if entry.level.is_ok() { "" } else { "!" });
    entries.iter().map(name).collect::<Vec<_>>().join(" ")
}

fn repository_levels() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("levels")
}

#[test]
fn the_built_in_set_is_listed_once() {
    let bare = Catalog::scan(&["missing".into()]);
    let in_repository = Catalog::scan(&[repository_levels(), repository_levels().join("../levels")]);
    assert_eq!(bare.built_in.levels().unwrap().len(), 5);
    assert_eq!(in_repository.built_in.levels(), bare.built_in.levels());
    assert!(in_repository.built_in.entries.iter().all(|entry| entry.path.is_some()));
    assert!(in_repository.sets.iter().all(|set| set.name != bare.built_in.name));
    assert!(
        in_repository.custom.iter().all(|entry| built_in_named_like(entry.path.as_ref().unwrap()).is_none())
    );
}

#[test]
fn a_file_with_a_built_in_name_replaces_it_unless_it_is_broken() {
    let Scratch { folders, .. } = &folder_with(&[("CANYON.DAT", &level(1).to_dat()), ("meadow.dat", "1 2")]);
    let catalog = Catalog::scan(&[repository_levels(), folders.levels.clone()]);
    let [meadow, canyon, ..] = &catalog.built_in.entries[..] else { panic!() };
    let originals = built_in::levels();
    assert_eq!(meadow.level, Ok(originals[0].level.clone()));
    assert_eq!((&canyon.level, &canyon.music), (&Ok(level(1)), &originals[1].listed.music));
    assert_eq!(
        (&canyon.path, canyon.medals),
        (&Some(folders.levels.join("CANYON.DAT")), ListedMedals::default())
    );
    assert!(names(&catalog.custom).contains("meadow!"));
}

#[test]
fn lists_and_folders_are_sets_and_nothing_broken_hides_anything() {
    let good = &level(1).to_dat();
    let list = "name = 'Cup'\n[[level]]\nfile = './ONE.dat'\nname = 'First'\nmusic = 'own.mid'\ngold = 20\n\
                [[level]]\nfile = 'gone.dat'";
    let Scratch { folders, .. } = &folder_with(&[
        ("hill10.dat", good),
        ("Hill2.DAT", good),
        ("bad.dat", "40 110"),
        ("pit.dat", "9 9 9 8 8 8 7 7 7 1 0 -5900 2000 900"),
        ("._hill10.dat", "\0"),
        ("notes.txt", "not a level"),
        ("other.toml", "edition = 2024"),
        ("one.dat", good),
        ("cup.toml", list),
        ("Горы/2.dat", good),
        ("Горы/10.dat", good),
        ("typo/levels.toml", "[[level]\nfile = 'left.dat'"),
        ("typo/left.dat", good),
    ]);
    let catalog = Catalog::scan(std::slice::from_ref(&folders.levels));
    assert_eq!(names(&catalog.custom), "bad! Hill2 hill10 left pit!");
    let sets: Vec<_> =
        catalog.sets.iter().map(|set| format!("{}: {}", set.name, names(&set.entries))).collect();
    assert_eq!(sets, ["Cup: First gone!", "levels.toml: ", "Горы: 2 10"]);
    assert_eq!(catalog.sets[1].problem.as_ref().unwrap().line(), Some(1));
    assert_eq!(
        catalog.sets.iter().map(|set| set.levels().is_some()).collect::<Vec<_>>(),
        [false, false, true]
    );

    let first = &catalog.sets[0].entries[0];
    assert_eq!((first.music.as_deref(), first.medals.gold), (Some("own.mid"), Some(20.0)));
    assert_eq!(first.list_folder.as_ref(), Some(&folders.levels));
}

#[test]
fn opens_a_level_a_list_or_a_folder() {
    let good = &level(1).to_dat();
    let list = "[[level]]\nfile = 'b.dat'";
    let files = [("a/b.dat", good.as_str()), ("a/c.dat", good), ("a/levels.toml", list), ("d/e.dat", good)];
    let Scratch { folders, .. } = &folder_with(&files);
    let opened = ["a/c.dat", "a/levels.toml", "a", "d", ".", "f.dat"].map(|name| {
        match open(&folders.levels.join(name)) {
            Opened::Level(entry) => names(&[entry]),
            Opened::Set(Set { problem: Some(problem), .. }) => problem.message,
            Opened::Set(set) => format!("{}: {}", set.name, names(&set.entries)),
        }
    });
    assert_eq!(opened, ["c", "a: b", "a: b", "d: e", "this folder holds no level", "f!"]);
}

#[test]
fn a_list_made_on_windows_finds_its_levels_and_its_warnings_name_it() {
    let list = "[[level]]\r\nfile = 'Sub\\PITS.DAT'\r\ngold = 50\r\n";
    let Scratch { folders, .. } = &folder_with(&[("cup.toml", list), ("sub/pits.dat", &level(1).to_dat())]);
    let catalog = Catalog::scan(std::slice::from_ref(&folders.levels));
    assert_eq!(catalog.sets[0].levels(), Some(vec![level(1)]));
    let entry = &catalog.sets[0].entries[0];
    assert_eq!(entry.medals.gold, None);
    assert_eq!(
        entry.list_warnings[0].message,
        "cup.toml, line 3: the gold time is over the time limit, and is ignored"
    );
    assert_eq!(*level::limits::FINISH_SECONDS.end(), crate::race::TIME_LIMIT.seconds());
}

#[test]
fn a_list_of_the_built_in_files_is_that_set_however_windows_spells_them() {
    let table = |listed: &Listed| format!("[[level]]\nfile = '.\\{}'\n", listed.file.to_uppercase());
    let list = "name = 'Mine'\n".to_owned() + &String::from_iter(built_in::list().levels.iter().map(table));
    let Scratch { folders, .. } = &folder_with(&[("levels.toml", &list)]);
    let catalog = Catalog::scan(std::slice::from_ref(&folders.levels));
    assert_eq!((catalog.built_in.name.as_str(), catalog.sets.len()), ("Mine", 0));
}
