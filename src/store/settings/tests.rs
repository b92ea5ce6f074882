//! Settings files as people edit them: each mistake is named, costs nothing else,
//! and is still there after the game has saved.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::bytes::Encoding;
use super::*;
use crate::store::testing::Scratch;

const SAMPLE: &str = include_str!("../../../tests/samples/stored/v1/settings.toml");

/// What the sample says, which is nowhere the default.
fn unusual() -> Settings {
    let mut race_keys = KeyBindings::default();
    race_keys.bind(Action::Up, vec!["KeyI".into(), "KeyM".into()]);
    race_keys.bind(Action::Restart, vec!["Space".into()]);
    Settings {
        site: None,
        player_name: Some("石 \"Rolling\"".into()),
        music_volume: 0.3,
        effects_volume: 1.0,
        muted: true,
        soundfont: Some("C:\\new\\piano.sf2".into()),
        quality: Quality::Low,
        resolution_scale: ResolutionScale::Fixed(0.5),
        vsync: false,
        fullscreen: true,
        window_size: Some(WindowSize { width: 800, height: 600 }),
        prefer_xwayland: false,
        field_of_view: 70.0,
        camera_distance: 1.25,
        camera_height: 1.0,
        reduced_motion: true,
        marble: Design::Classic,
        ghost: Ghost::Author,
        pad_dead_zone: 0.05,
        race_keys,
        maze_keys: Bindings::default(),
        seek_keys: Bindings::default(),
    }
}

fn file_with(bytes: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    fs::write(&scratch.folders.settings_file, bytes).unwrap();
    scratch
}

#[test]
fn the_first_save_writes_the_commented_defaults() {
    let Scratch { root, .. } = &Scratch::new();
    let path = &root.path().join("new/settings.toml");
    assert_eq!(Settings::load(path), (Settings::default(), vec![]));
    Settings::default().save(path, &Settings::default()).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), TEMPLATE);
    let names = fields::of(&mut Settings::default()).map(|(name, _)| name);
    for name in names.into_iter().chain(Action::ALL.map(|action| keys::Bindable::in_file(action).0)) {
        assert!(TEMPLATE.contains(&format!("\n{name} = ")), "{name}");
    }
}

#[test]
fn every_setting_is_saved_into_any_file_and_the_first_format_still_loads() {
    for text in [TEMPLATE, "", "keys = { race = { up = 'Upp' } }", "keys.race.back = 'Escape'", "keys = 3"] {
        let Scratch { folders, .. } = &file_with(text);
        let with_later_settings = Settings {
            site: Site::new("https://example.org/"),
            camera_height: 1.5,
            marble: Design::GoldLeaf,
            ..unusual()
        };
        with_later_settings.save(&folders.settings_file, &Settings::default()).unwrap();
        assert_eq!(Settings::load(&folders.settings_file), (with_later_settings, vec![]), "{text}");
    }
    let from_notepad = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [SAMPLE.into(), from_notepad.into_bytes(), utf16] {
        assert_eq!(Settings::load(&file_with(bytes).folders.settings_file), (unusual(), vec![]));
    }
}

#[test]
fn a_mistake_names_its_line_costs_nothing_else_and_survives_a_save() {
    let lose_volume = Settings { music_volume: Settings::default().music_volume, ..unusual() };
    let mut lose_restart = unusual();
    lose_restart.race_keys.bind(Action::Restart, vec!["KeyR".into()]);
    let volume = "music_volume = 0.3";
    let restart = "restart = [\"Space\"]";
    for (right, wrong, expected) in [
        (volume, "music_volume = 0,3", &lose_volume),
        (volume, "music_volume = 30", &lose_volume),
        (volume, "music_volume = nan", &lose_volume),
        (volume, "music_volume = \"loud", &lose_volume),
        (volume, "music_volume = [", &lose_volume),
        (volume, "music_volume: 0.3", &lose_volume),
        (volume, "musik_volume = 0.3", &lose_volume),
        (volume, "version = 1", &lose_volume),
        (restart, "restart = [\"Space\"", &lose_restart),
        (restart, "restart = [\"Spacebar\"]", &lose_restart),
        (restart, "restart = [\"KeyI\"]", &lose_restart),
        (restart, "restrat = [\"Space\"]", &lose_restart),
        (restart, "restart = [\"space\", \"Spacebar\"]", &unusual()),
        ("[keys.race]", "[keys.race", &unusual()),
    ] {
        let text = SAMPLE.replace(right, wrong);
        let Scratch { folders, .. } = &file_with(&text);
        let (settings, problems) = Settings::load(&folders.settings_file);
        let line = SAMPLE.lines().position(|line| line == right).unwrap() + 1;
        assert_eq!(Vec::from_iter(problems.iter().map(Problem::line)), [Some(line)], "{wrong}: {problems:?}");
        assert_eq!(&settings, expected, "{wrong}");

        Settings { vsync: true, ..settings.clone() }.save(&folders.settings_file, &settings).unwrap();
        assert_eq!(
            fs::read_to_string(&folders.settings_file).unwrap(),
            text.replace("vsync = false", "vsync = true")
        );
    }
}

#[test]
fn a_save_keeps_comments_and_what_was_written_meanwhile() {
    let Scratch { folders, .. } = &file_with("");
    let (before, _) = Settings::load(&folders.settings_file);
    let typed = "# Mine\nghost = 'of' # no ghost\nmuted = true\n[keys.race]\nup = [\n  'I', # left hand\n]\n";
    fs::write(&folders.settings_file, typed).unwrap();
    Settings { ghost: Ghost::Off, ..before.clone() }.save(&folders.settings_file, &before).unwrap();
    assert_eq!(
        fs::read_to_string(&folders.settings_file).unwrap(),
        typed.replace("'of'", "\"off\" # was 'of'")
    );
    assert_eq!(Settings::load(&folders.settings_file).0.race_keys.action("KeyI"), Some(Action::Up));
}

/// The file after a change has been saved into it, which must then load as changed.
fn saved(bytes: &[u8], change: impl Fn(&mut Settings)) -> Vec<u8> {
    let Scratch { folders, .. } = &file_with(bytes);
    let (before, _) = Settings::load(&folders.settings_file);
    let mut after = before.clone();
    change(&mut after);
    after.save(&folders.settings_file, &before).unwrap();
    assert_eq!(Settings::load(&folders.settings_file).0, after);
    fs::read(&folders.settings_file).unwrap()
}

#[test]
fn a_save_keeps_the_encoding_the_mark_and_every_line_end() {
    use Encoding::*;
    let texts = [
        "# Привет 🎱\r\nvsync = true # да\r\n\r\n[keys.race]\r\nup = 'I'\r\n",
        "muted = true\nvsync = true\r\n\n\r\nbroken = [\rghost = 'off'\u{2028}# end\n\r\n\n",
        "muted = true\r\nvsync = true",
        "vsync = true\r\nmuted = true\x1a",
    ];
    let unmarked = [Utf8, Utf16Little, Utf16Big].map(|encoding| (encoding, ""));
    let marked = [Utf8, Utf16Little, Utf16Big, Utf32Little, Utf32Big].map(|encoding| (encoding, "\u{feff}"));
    for (encoding, mark) in unmarked.into_iter().chain(marked) {
        for text in texts.map(|text| format!("{mark}{text}")) {
            let expected = encoding.encode(&text.replace("vsync = true", "vsync = false"));
            assert_eq!(
                saved(&encoding.encode(&text), |settings| settings.vsync = false),
                expected,
                "{text:?}"
            );
        }
    }
}

#[test]
fn a_save_keeps_the_letters_of_a_code_page_even_in_the_comment_of_a_changed_line() {
    let sample = include_bytes!("../../../tests/samples/settings-cp1251.toml");
    let lines = Vec::from_iter(sample.split_inclusive(|&byte| byte == b'\n'));
    assert_eq!(
        saved(sample, |settings| settings.muted = true),
        [lines[0], b"muted = true\n", lines[1]].concat()
    );
    assert_eq!(
        saved(sample, |settings| settings.player_name = Some("Пётр".into())),
        ["player_name = \"Пётр\"\n".as_bytes(), lines[1]].concat()
    );

    let in_1251 = |text: &str| encoding_rs::WINDOWS_1251.encode(text).0.into_owned();
    let change = |settings: &mut Settings| {
        settings.muted = true;
        settings.ghost = Ghost::Off;
        settings.race_keys.bind(Action::Up, vec!["KeyI".into()]);
    };
    let before = "muted = false # тихо\r\nghost = 'нет' # призрак\n[keys.race]\r\nup = [\r\n'W'] # вверх\r\n";
    let after = "muted = true # тихо\r\nghost = \"off\" # was 'нет' # призрак\n[keys.race]\r\nup = [\"KeyI\"] # вверх\r\n";
    assert_eq!(saved(&in_1251(before), change), in_1251(after));
}

#[test]
fn added_lines_end_as_the_first_does_and_a_twin_in_another_table_keeps_its_own_end() {
    assert_eq!(
        saved(b"vsync = true\r\nghost = 'off'", |settings| settings.muted = true),
        b"vsync = true\r\nghost = 'off'\r\nmuted = true\r\n"
    );
    let change = |settings: &mut Settings| settings.race_keys.bind(Action::Up, vec!["KeyI".into()]);
    assert_eq!(
        saved(b"[keys.race]\nup = 'W'\n[keys.maze]\r\nup = 'W'\r\n", change),
        b"[keys.race]\nup = [\"KeyI\"]\n[keys.maze]\r\nup = 'W'\r\n"
    );
    // Cut off within a character.
    saved(b"\xff\xfe#\0\n\0#", change);
}

#[test]
fn a_newer_file_is_read_as_far_as_it_can_be_and_left_alone() {
    let text = "version = 2\nmuted = true\nhologram = true\n";
    let Scratch { folders, .. } = &file_with(text);
    let (settings, problems) = Settings::load(&folders.settings_file);
    assert!(settings.muted && problems.len() == 1 && problems[0].message.contains("newer"), "{problems:?}");
    assert!(unusual().save(&folders.settings_file, &settings).is_err());
    assert_eq!(fs::read_to_string(&folders.settings_file).unwrap(), text);
}

#[test]
fn a_damaged_file_is_set_aside() {
    for bytes in
        [b"muted\0\x01\x02 = true".to_vec(), vec![0; 900], b"what?\n".repeat(200), b"#\n".repeat(40_000)]
    {
        let Scratch { folders, .. } = &file_with(&bytes);
        let (settings, problems) = Settings::load(&folders.settings_file);
        let aside = problems[0].help.strip_prefix("it was set aside as ").unwrap();
        unusual().save(&folders.settings_file, &settings).unwrap();
        assert_eq!((fs::read(aside).unwrap(), Settings::load(&folders.settings_file).0), (bytes, unusual()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_change_is_saved_whatever_has_been_typed(
        edits in prop::collection::vec((0..SAMPLE.len(), "[\\[\\]{}=\"'#.,\n a-cé]{0,3}"), 1..4),
    ) {
        let mut text = SAMPLE.to_owned();
        for (at, typed) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.ceil_char_boundary(at + 1), &typed);
        }
        let parse = |text: &str| SettingsDocument::parse(Source::new(text)).unwrap();
        let (before, _) = parse(&text).settings();
        let mut after = Settings { field_of_view: 33.0, ..before.clone() };
        after.race_keys.bind(Action::Fog, vec!["F20".into()]);
        prop_assert_eq!(parse(&parse(&text).with_changes(&before, &after)).settings().0, after);
    }
}

#[test]
fn each_game_has_its_own_keys_even_under_a_broken_header() {
    let scratch = Scratch::new();
    let path = &scratch.folders.settings_file;
    let mut changed = Settings::default();
    changed.seek_keys.bind(SeekAction::Attack, vec!["KeyW".into()]);
    changed.maze_keys.bind(MazeAction::Zoom, vec!["KeyW".into()]);
    changed.save(path, &Settings::default()).unwrap();
    assert_eq!(Settings::load(path), (changed.clone(), vec![]));
    fs::write(path, fs::read_to_string(path).unwrap().replace("[keys.maze]", "[keys.maze")).unwrap();
    let (loaded, problems) = Settings::load(path);
    assert_eq!((loaded, problems.len()), (changed, 1));
}
