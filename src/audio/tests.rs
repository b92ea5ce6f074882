//! Drives the music thread's logic and the mixer together, as their threads would, and measures the mix.
//! Test songs are single notes, so the pitch that is heard tells which song was chosen.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use tempfile::TempDir;

use super::library::{self, BuiltInSong};
use super::measure::*;
use super::mixer::{Mixer, MixerControls};
use super::music_thread::{MusicRequest, MusicThread};
use super::signal::{Limiter, key_to_hertz, peak};
use super::*;

const FULL: AudioSettings =
    AudioSettings { music_volume: 1.0, effects_volume: 1.0, muted: false, soundfont: None };

struct Rig {
    controls: MixerControls,
    music_thread: MusicThread,
    mixer: Mixer,
    notices: Receiver<String>,
    folder: TempDir,
}

impl Rig {
    /// With these songs, each one key of the ocarina, in a fresh folder.
    fn new(songs: &[(&str, u8)]) -> Self {
        let folder = TempDir::new().unwrap();
        for &(name, key) in songs {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, tone_file(key)).unwrap();
        }
        let (controls, controls_reader) = mixer::controls();
        let (music_writer, music_reader) = music_queue::new();
        let (notice_writer, notices) = mpsc::channel();
        controls.set_volumes(&FULL);
        let music_thread = MusicThread::new(music_writer, None, notice_writer);
        Self { controls, music_thread, mixer: Mixer::new(controls_reader, music_reader), notices, folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn listen(&mut self, seconds: f32) -> Vec<f32> {
        record(seconds, || {
            self.music_thread.top_up();
            self.mixer.render()
        })
    }

    fn play(&mut self, source: SongSource) {
        self.music_thread.serve(MusicRequest::Song(vec![source]));
    }

    fn play_level(&mut self, level: &str, music_name: Option<&str>) {
        let songs =
            level_songs(Some(&self.path(level)), music_name, Some(&self.path("list")), &[self.path("music")]);
        self.music_thread.serve(MusicRequest::Song(songs));
    }

    fn key_heard(&mut self) -> u8 {
        let sound = self.listen(0.4);
        let strength = |key: &u8| amplitude_at(during(&sound, 0.2..0.39), key_to_hertz(*key));
        (48..96).max_by(|one, other| strength(one).total_cmp(&strength(other))).unwrap()
    }

    fn notices(&self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

fn opening_of(song: &'static BuiltInSong) -> Vec<f32> {
    let mut rig = Rig::new(&[]);
    rig.play(SongSource::BuiltIn(song));
    rig.listen(0.5)
}

#[test]
fn a_song_beside_the_level_beats_the_named_one_which_beats_a_loose_one() {
    let mut rig =
        Rig::new(&[("Hill.MID", 60), ("list/own.kar", 64), ("music/own.mid", 67), ("music/a.mid", 72)]);
    for (level, name, key) in [
        ("HILL.DAT", Some("own"), 60),
        ("dale.dat", Some("own"), 64),
        ("dale.dat", Some("own.mid"), 64),
        ("dale.dat", Some("..\\music\\own.mid"), 67),
        ("dale.dat", None, 72),
    ] {
        rig.play_level(level, name);
        assert_eq!(rig.key_heard(), key, "{level} with {name:?}");
    }
    assert_eq!(rig.notices(), [""; 0]);
}

#[test]
fn a_song_is_found_by_a_path_that_was_written_on_windows() {
    let mut rig = Rig::new(&[("list/tunes/été.mid", 60), ("list/tunes/b.mid", 64), ("music/a.mid", 72)]);
    for (name, key) in [(r"Tunes\ÉTÉ.MID", 60), (r"C:\Cup\Tunes\B.mid", 64), (r".\TUNES\Été", 60)] {
        rig.play_level("dale.dat", Some(name));
        assert_eq!(rig.key_heard(), key, "{name}");
    }
    assert_eq!(rig.notices(), [""; 0]);
}

/// Organ chords of half a second.
fn chords(keys: &[u8], velocity: u8) -> Vec<u8> {
    let strikes: Vec<[u8; 3]> = keys.iter().map(|&key| [0x90, key, velocity]).collect();
    let mut events: Vec<(u16, &[u8])> = vec![(0, &[0xC0, 16])];
    events.extend(strikes.iter().map(|strike| (0, &strike[..])));
    events.push((50, &[0xB0, 123, 0]));
    simple_file(&events.repeat(4), 0)
}

#[test]
fn a_players_own_songs_are_as_loud_as_the_soundtrack_from_their_first_note() {
    let mut rig = Rig::new(&[]);
    rig.play(SongSource::BuiltIn(&library::TITLE));
    let ours = decibels(&rig.listen(20.0));
    let faint = chords(&[60, 67], 55);
    let loud = chords(&[36, 43, 48, 52, 55, 60, 64, 67, 72, 76], 127);
    let as_written = |file: &[u8]| decibels(&mono(player(file, Repeat::Once)));
    assert!(as_written(&loud) - as_written(&faint) > 16.0);
    // Under a soundtrack's name, a song is still the player's own.
    for (name, file) in [("faint.mid", faint), ("title.mid", loud)] {
        fs::write(rig.path(name), file).unwrap();
        rig.play(SongSource::File(rig.path(name)));
        let sound = rig.listen(2.0);
        for seconds in [0.1..0.5, 0.5..1.9] {
            let level = decibels(during(&sound, seconds));
            assert!((level - ours).abs() < 2.0, "{name} is at {level} dB, and ours at {ours}");
        }
        rig.music_thread.serve(MusicRequest::Font(None));
        assert!((decibels(&rig.listen(2.0)) - ours).abs() < 2.0, "{name}, after a change of font");
    }
}

#[test]
fn the_soundtracks_own_file_plays_as_the_built_in_song() {
    let mut rig = Rig::new(&[]);
    fs::write(rig.path("title.mid"), library::TITLE.bytes).unwrap();
    rig.play(SongSource::File(rig.path("title.mid")));
    assert!(rig.listen(0.5) == opening_of(&library::TITLE));
}

#[test]
fn what_is_playing_is_kept_fed_while_the_next_song_is_measured() {
    let mut rig = Rig::new(&[("a.mid", 60)]);
    rig.music_thread.serve(MusicRequest::Sting(&library::FINISH));
    // This empties the queue.
    record(0.1, || rig.mixer.render());
    rig.play(SongSource::File(rig.path("a.mid")));
    let sting = record(0.5, || rig.mixer.render());
    assert!(sting.chunks((0.1 * RATE) as usize).all(|moment| decibels(moment) > -55.0));
}

#[test]
fn a_built_in_song_is_found_by_name_unless_the_user_has_replaced_it() {
    for name in ["canyon", "canyon.mid", "../music/Canyon.mid"] {
        let mut rig = Rig::new(&[("music/other.mid", 60)]);
        rig.play_level("dale.dat", Some(name));
        assert!(rig.listen(0.5) == opening_of(&library::LEVEL_SONGS[1]), "{name}");
    }
    let mut rig = Rig::new(&[("music/title.mid", 62)]);
    rig.music_thread.serve(MusicRequest::Song(title_songs(&[rig.path("music")])));
    assert_eq!(rig.key_heard(), 62);
}

#[test]
fn loose_songs_take_turns_and_the_soundtracks_files_are_not_among_them() {
    let mut rig = Rig::new(&[
        ("music/a.mid", 60),
        ("music/b.rmi", 64),
        ("music/finish.mid", 67),
        ("music/._a.mid", 69),
    ]);
    let keys = ["1.dat", "2.dat", "3.dat"].map(|level| {
        rig.play_level(level, None);
        rig.key_heard()
    });
    assert_eq!(keys, [60, 64, 60]);
}

#[test]
fn broken_and_missing_songs_are_named_once_and_skipped_for_a_built_in_one() {
    let mut rig = Rig::new(&[]);
    fs::write(rig.path("hill.mid"), "not music").unwrap();
    rig.play_level("hill.dat", Some("lost.mid"));
    let sound = rig.listen(0.5);
    assert!(library::LEVEL_SONGS.iter().any(|song| opening_of(song) == sound));
    rig.play_level("hill.dat", Some("lost.mid"));
    let notices = rig.notices();
    assert_eq!(notices.len(), 2, "{notices:?}");
    assert!(notices[0].ends_with("hill.mid: it is not a MIDI file") && notices[1].contains("lost.mid"));
}

#[test]
fn asking_for_the_song_that_is_playing_changes_nothing() {
    let mut rig = Rig::new(&[]);
    rig.play(SongSource::BuiltIn(&library::TITLE));
    let mut sound = rig.listen(0.2);
    rig.music_thread.serve(MusicRequest::Song(title_songs(&[])));
    sound.extend(rig.listen(0.3));
    assert!(sound == opening_of(&library::TITLE));
}

#[test]
fn a_song_stops_promptly_and_without_a_click() {
    let mut rig = Rig::new(&[("a.mid", 60)]);
    rig.play(SongSource::File(rig.path("a.mid")));
    let playing = rig.listen(0.4);
    rig.music_thread.serve(MusicRequest::Song(Vec::new()));
    let stopping = rig.listen(0.4);
    assert_eq!(peak(during(&stopping, 0.07..0.39)), 0.0);
    assert!(
        largest_step(&[&playing[playing.len() - 1..], &stopping].concat()) <= 1.1 * largest_step(&playing)
    );
}

#[test]
fn the_music_outlasts_a_stall_of_its_thread() {
    let mut rig = Rig::new(&[]);
    rig.play(SongSource::BuiltIn(&library::TITLE));
    rig.music_thread.top_up();
    assert!(record(0.5, || rig.mixer.render()) == opening_of(&library::TITLE));
}

#[test]
fn a_change_of_font_keeps_the_songs_place_and_instruments() {
    let mut rig = Rig::new(&[]);
    let late_note = simple_file(&[(0, &[0xC0, 79]), (100, &[0x90, 69, 100])], 100);
    fs::write(rig.path("a.mid"), late_note).unwrap();
    rig.play(SongSource::File(rig.path("a.mid")));
    rig.listen(0.3);
    rig.music_thread.serve(MusicRequest::Font(Some(rig.path("missing.sf2"))));
    let sound = rig.listen(1.0);
    let note = during(&sound, 0.8..0.99);
    assert!(amplitude_at(note, 440.0) > 10.0 * amplitude_at(note, 880.0), "the ocarina, not the piano");
    assert!(rms(note) > 0.01 && rig.notices()[0].contains("missing.sf2"));
}

#[test]
fn a_sting_plays_out_before_the_next_song() {
    let mut rig = Rig::new(&[("a.mid", 61), ("b.mid", 66)]);
    rig.play(SongSource::File(rig.path("a.mid")));
    rig.listen(0.3);
    rig.music_thread.serve(MusicRequest::Sting(&library::FINISH));
    rig.play(SongSource::File(rig.path("b.mid")));
    let sting = rig.listen(5.0);
    let strength = |key| amplitude_at(during(&sting, 1.6..2.1), key_to_hertz(key));
    assert!(strength(84) > 10.0 * strength(61).max(strength(66)), "the fanfare ends on a high C");
    assert!(sting.chunks((0.1 * RATE) as usize).all(|moment| decibels(moment) > -55.0), "there is a gap");
    assert_eq!(rig.key_heard(), 66);
}

#[test]
fn ducking_volumes_and_mute_each_act_on_their_own_part() {
    let levels = |settings: AudioSettings, ducked: bool| {
        let mut rig = Rig::new(&[("a.mid", 60)]);
        rig.controls.set_volumes(&settings);
        rig.controls.set_ducked(ducked);
        rig.play(SongSource::File(rig.path("a.mid")));
        rig.listen(0.5);
        rig.controls.cue(Cue::Countdown { seconds_left: 9 });
        let sound = rig.listen(0.1);
        [60, 81].map(|key| amplitude_at(&sound, key_to_hertz(key)))
    };
    let [music, effect] = levels(FULL, false);
    for (settings, ducked, wanted) in [
        (FULL, true, [0.25, 1.0]),
        (AudioSettings { music_volume: 0.5, ..FULL }, false, [0.25, 1.0]),
        (AudioSettings { effects_volume: 0.0, ..FULL }, false, [1.0, 0.0]),
        (AudioSettings { music_volume: f32::NAN, effects_volume: 9.0, ..FULL }, false, [0.0, 1.0]),
        (AudioSettings { muted: true, ..FULL }, false, [0.0, 0.0]),
    ] {
        let heard = levels(settings.clone(), ducked);
        let error = (heard[0] / music - wanted[0]).abs().max((heard[1] / effect - wanted[1]).abs());
        assert!(error < 0.02, "{settings:?}, ducked {ducked}: {heard:?}");
    }
}

#[test]
fn cues_sent_while_no_device_was_playing_are_forgotten() {
    let mut rig = Rig::new(&[]);
    (0..5000).for_each(|_| rig.controls.cue(Cue::Fall));
    rig.mixer.restart();
    assert_eq!(peak(&rig.listen(0.2)), 0.0);
}

#[test]
fn every_cue_stands_out_from_the_loudest_song_and_all_at_once_do_not_clip() {
    let mut rig = Rig::new(&[]);
    rig.play(SongSource::BuiltIn(&library::LEVEL_SONGS[4]));
    let music = decibels(&rig.listen(10.0));
    EVERY_CUE.iter().for_each(|&cue| rig.controls.cue(cue));
    assert!(peak(&rig.listen(1.0)) <= Limiter::CEILING + 1e-4);
    for cue in EVERY_CUE {
        let mut rig = Rig::new(&[]);
        rig.listen(0.2);
        rig.controls.cue(cue);
        let loudest = rig.listen(1.0).chunks((0.02 * RATE) as usize).map(decibels).fold(f32::MIN, f32::max);
        assert!(loudest > music, "{cue:?} reaches {loudest} dB, and the music is at {music}");
    }
}

#[test]
fn every_built_in_level_names_a_built_in_song() {
    for built_in in crate::level::built_in::all() {
        let songs = library::songs_named(built_in.listed.music.as_deref().unwrap(), &[]);
        assert!(matches!(songs[..], [SongSource::BuiltIn(_)]), "{}", built_in.listed.name);
    }
}

#[test]
fn the_soundtracks_songs_are_even_in_level_and_loop_without_a_gap() {
    let others = [&library::TITLE, &library::MAZE, &library::SEEK];
    for song in library::LEVEL_SONGS.iter().chain(library::CUP_SONGS).chain(others) {
        let seconds = Song::parse(song.bytes).unwrap().loop_frames as f32 / RATE;
        assert!((45.0..=90.0).contains(&seconds), "{} lasts {seconds} s", song.name);
        let mut player = player(song.bytes, Repeat::Forever);
        let sound = record(seconds + 4.0, || player.next().unwrap());
        assert!((-22.0..-17.0).contains(&decibels(&sound)), "{} is at {} dB", song.name, decibels(&sound));
        let seam = decibels(during(&sound, seconds - 0.1..seconds));
        assert!(seam > decibels(&sound) - 12.0, "{} falls to {seam} dB before it repeats", song.name);
        for start in [1.5, 2.0, 2.5, 3.0] {
            let level = |pass: f32| decibels(during(&sound, pass + start..pass + start + 0.5));
            assert!((level(0.0) - level(seconds)).abs() < 1.0, "{} differs on its second pass", song.name);
        }
    }
}
