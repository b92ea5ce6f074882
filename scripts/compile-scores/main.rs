//! Turns each score in `music/scores/` into the MIDI file of the same name in `music/`.
//! Run it with `cargo run --example compile-scores`; `docs/sound.md` describes the notation.

mod perform;
mod score;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;

struct Compiled {
    path: PathBuf,
    bytes: Vec<u8>,
}

fn main() -> anyhow::Result<()> {
    for Compiled { path, bytes } in compile_all()? {
        if fs::read(&path).ok().as_ref() != Some(&bytes) {
            fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
            eprintln!("wrote {}", path.display());
        }
    }
    Ok(())
}

fn compile_all() -> anyhow::Result<Vec<Compiled>> {
    let music = Path::new(env!("CARGO_MANIFEST_DIR")).join("music");
    let mut songs = Vec::new();
    for entry in fs::read_dir(music.join("scores"))? {
        let entry = entry?;
        let source = entry.path();
        if source.extension().is_some_and(|extension| extension == "txt") {
            let text = fs::read_to_string(&source).map_err(anyhow::Error::from);
            let bytes = text.and_then(|text| compile(&text)).with_context(|| source.display().to_string())?;
            songs.push(Compiled { path: music.join(entry.file_name()).with_extension("mid"), bytes });
        }
    }
    Ok(songs)
}

fn compile(text: &str) -> anyhow::Result<Vec<u8>> {
    perform::to_midi(&score::parse(text)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str =
        "tempo 120\nmeter 2/4\npart lead program 1\nchord C c3 e4 g4\nsection A\nchords: C\n";

    #[test]
    fn the_midi_files_match_their_scores() {
        let songs = compile_all().unwrap();
        assert_eq!(songs.len(), 15);
        for Compiled { path, bytes } in songs {
            let advice = "is out of date: run `cargo run --example compile-scores`";
            assert!(fs::read(&path).unwrap() == bytes, "{} {advice}", path.display());
        }
    }

    #[test]
    fn notes_ties_and_chord_tones_land_on_their_ticks() {
        let bytes = compile(&format!("{HEADER}lead: a4:2 r bb3+1':4 | -:2 *:6\nplay A")).unwrap();
        let (mut tick, mut notes) = (0, Vec::new());
        for event in &midly::Smf::parse(&bytes).unwrap().tracks[1] {
            tick += event.delta.as_int();
            if let midly::TrackEventKind::Midi { message: midly::MidiMessage::NoteOn { key, .. }, .. } =
                event.kind
            {
                notes.push((tick, key.as_int()));
            }
        }
        assert_eq!(notes, [(0, 69), (480, 58), (480, 60), (1200, 64), (1200, 67)]);
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        for (line, cause) in [("lead: c4:7", "7 sixteenths"), ("lead: h4:8", "h4"), ("lad: c4:8", "lad")] {
            let error = format!("{:#}", compile(&format!("{HEADER}{line}\nplay A")).unwrap_err());
            assert!(error.contains("line 7") && error.contains(cause), "{error}");
        }
    }
}
