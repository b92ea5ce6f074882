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
    let in_canyon = Arc::new(level(1).with_default_world(Some(World::Canyon)));
    assert_eq!((&canyon.level, &canyon.music), (&Ok(in_canyon), &originals[1].listed.music));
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

fn in_a_copy_of_a_cup(change: impl Fn(&Path)) -> Catalog {
    let Scratch { folders, .. } = &Scratch::new();
    let cup = &level::tour::cups()[0];
    let folder = folders.levels.join(cup.folder);
    for (name, text) in cup.files() {
        crate::platform::atomic::write_with_folder(&folder.join(name), text.replace('\n', "\r\n").as_bytes())
            .unwrap();
    }
    change(&folder);
    Catalog::scan(&[repository_levels(), folders.levels.clone()])
}

#[test]
fn the_tour_is_listed_once_and_nothing_replaces_its_levels() {
    let original = &level::tour::cups()[0].levels[0];
    let file = &original.listed.file;
    let write = |path: PathBuf| std::fs::write(path, level(1).to_dat()).unwrap();

    let unchanged = in_a_copy_of_a_cup(|folder| {
        write(folder.with_file_name(file));
        write(folder.join("sixth.dat"));
    });
    assert_eq!((unchanged.sets.len(), unchanged.custom.len()), (0, 2));

    let changed = in_a_copy_of_a_cup(|folder| write(folder.join(file)));
    assert_eq!(changed.sets.len(), 1);
    assert!(changed.sets[0].entries[0].plays_like(&level(1)));
    assert_eq!(changed.all_sets().nth(1).unwrap().entries[0].level, Ok(original.level.clone()));
}

#[test]
fn a_world_comes_from_the_file_or_else_from_its_list_however_the_level_is_opened() {
    let list = "world = 'storm'\n[[level]]\nfile = 'BARE.dat'\nabout = 'Wet'\n[[level]]\nfile = 'own.dat'";
    let bare = level(1).to_dat();
    let own = level(2).to_dat() + "world cosmos";
    let files = [
        ("a/cup.toml", list),
        ("a/bare.dat", &bare),
        ("a/own.dat", &own),
        ("a/loose.dat", &level(3).to_dat()),
    ];
    let Scratch { folders, .. } = &folder_with(&files);
    let path = |name: &str| folders.levels.join("a").join(name);
    let world = |entry: &Entry| entry.level.as_ref().unwrap().world;
    let catalog = Catalog::scan(std::slice::from_ref(&folders.levels));
    let listed = &catalog.sets[0].entries;
    assert_eq!([&listed[0], &listed[1]].map(world), [Some(World::Storm), Some(World::Cosmos)]);
    assert_eq!(listed[0].about.as_deref(), Some("Wet"));

    let opened = ["bare.dat", "own.dat", "loose.dat"].map(|name| match open(&path(name)) {
        Opened::Level(entry) => world(&entry),
        Opened::Set(_) => panic!("{name}"),
    });
    assert_eq!(opened, [Some(World::Storm), Some(World::Cosmos), None]);
    assert_eq!(world(&listed[1].with_file(&path("bare.dat"))), Some(World::Storm), "its row was taken out");
    assert_eq!(catalog.with_listed_world(&level(1)).world, Some(World::Storm));
}

#[test]
fn one_of_the_five_keeps_its_world_under_an_old_list_or_a_new_file_unless_that_names_another() {
    let table = |listed: &Listed| format!("[[level]]\nfile = '{}'\n", listed.file);
    let list = String::from_iter(built_in::list().levels.iter().map(table));
    let glacier = &built_in::levels()[2];
    let files = [
        ("canyon.dat", level(1).to_dat()),
        ("glacier.dat", format!("{}world storm", glacier.dat)),
        ("levels.toml", list),
    ];
    let Scratch { folders, .. } = &folder_with(&files.each_ref().map(|(name, text)| (*name, text.as_str())));
    let catalog = Catalog::scan(std::slice::from_ref(&folders.levels));
    let worlds = Vec::from_iter(catalog.built_in.levels().unwrap().iter().filter_map(|level| level.world));
    assert_eq!(worlds, [World::Meadow, World::Canyon, World::Storm, World::Lagoon, World::Inferno]);
    assert!(catalog.custom.is_empty());
}

fn zipped_set(files: &[(&str, &str)]) -> Set {
    let folder = tempfile::tempdir().unwrap();
    let zip = folder.path().join("Winter.zip");
    std::fs::write(&zip, crate::platform::zip::testing::zip_of(files)).unwrap();
    open_set(&zip).unwrap()
}

#[test]
fn a_zip_from_windows_or_a_mac_is_the_set_that_its_folder_is() {
    let dat = &crate::store::testing::level(1).to_dat();
    let list = "[[level]]\nfile = 'Sub\\É.dat'\nname = 'Ten'\n[[level]]\nfile = '2.dat'";
    for (files, names) in [
        (&[("10.dat", &dat[..]), ("2.dat", dat)][..], ["Winter", "2", "10"]),
        (
            &[("Cup\\levels.toml", list), ("Cup\\sub\\é.dat", dat), ("Cup\\2.DAT", dat), ("Read me.txt", "")],
            ["Cup", "Ten", "2"],
        ),
        (
            &[
                ("Cup/", ""),
                ("Cup/levels.toml", list),
                ("Cup/Sub/E\u{301}.dat", dat),
                ("Cup/2.dat", dat),
                ("Cup/._2.dat", "\0"),
                ("__MACOSX/Cup/._2.dat", "\0"),
            ],
            ["Cup", "Ten", "2"],
        ),
    ] {
        let set = zipped_set(files);
        assert!(set.levels().is_some(), "{set:?}");
        assert_eq!([&set.name, &set.entries[0].name, &set.entries[1].name], names);
    }
}

#[test]
fn a_zipped_list_can_neither_leave_its_zip_nor_multiply_its_levels() {
    let dat = crate::store::testing::level(1).to_dat() + &" ".repeat(1 << 20);
    let elsewhere = concat!(env!("CARGO_MANIFEST_DIR"), "/levels/meadow.dat");
    for (file, times, words) in [
        ("../a.dat", 1, "outside it"),
        (elsewhere, 1, "outside it"),
        (&"/a".repeat(99), 1, "too long"),
        ("a.dat", 5, "limit of 4 MB in all"),
        ("a.dat", 101, "limit of 100 levels"),
    ] {
        let list = format!("[[level]]\nfile = '{file}'\n").repeat(times);
        let problem = zipped_set(&[("a.dat", &dat), ("cup.toml", &list)]).problem.unwrap();
        assert!(problem.message.contains(words), "{problem}");
    }
}
