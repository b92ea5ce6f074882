//! The settings that are text: the name, the site and the SoundFont's path.
//! A keyboard types them; a gamepad spells them, or steps through files for the last.

use std::path::{Path, PathBuf};

use super::options::Text;
use crate::base::names;
use crate::platform::files;
use crate::session::Session;
use crate::store::settings::Settings;
use crate::store::share::Site;
use crate::ui::form::{self, Step, Widget};

const LONGEST_PATH: usize = 1024;

impl Text {
    pub fn widget(self, settings: &Settings) -> Widget {
        match self {
            Self::Name => {
                let name = settings.player_name.as_deref();
                Widget::Text(form::Text {
                    words: name.unwrap_or("Not given yet").to_owned(),
                    value: name.unwrap_or_default().to_owned(),
                    most_letters: names::MAX_PLAYER_CHARS,
                })
            }
            Self::Site => {
                let site = settings.site.as_ref().map(Site::as_str);
                Widget::Text(form::Text {
                    words: site.unwrap_or("None").to_owned(),
                    value: site.unwrap_or_default().to_owned(),
                    most_letters: Site::MAX_CHARS,
                })
            }
            Self::SoundFont => {
                let path = settings.soundfont.as_deref();
                let file_name = |path: &Path| names::shown(path.file_name().map_or(path, Path::new));
                Widget::PickerOrText(form::Text {
                    words: path.map_or_else(|| "The game’s own".to_owned(), file_name),
                    value: path.map(|path| path.display().to_string()).unwrap_or_default(),
                    most_letters: LONGEST_PATH,
                })
            }
        }
    }

    /// Returns false, and says why, if the text will not do.
    pub fn set(self, session: &mut Session, typed: &str) -> bool {
        let text = typed.trim();
        match self {
            Text::Name => session.settings.player_name = (!text.is_empty()).then(|| names::player(text)),
            Text::Site if !text.is_empty() && Site::new(text).is_none() => {
                session.notices.tell(format!("Type {}", Site::EXPECTED));
                return false;
            }
            Text::Site => session.settings.site = Site::new(text),
            Text::SoundFont if text.is_empty() => session.settings.soundfont = None,
            Text::SoundFont => {
                let path = typed_path(text);
                if !files::is_file(&path) {
                    session.notices.tell(format!("There is no file at {}", names::shown(&path)));
                    return false;
                }
                session.settings.soundfont = Some(path);
            }
        }
        true
    }
}

/// As a shell would read it, and whole, so that it holds from any working folder.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim_matches(['"', '\'']);
    let path = match (text.strip_prefix("~/"), files::home_folder()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(text),
    };
    files::absolute(&path)
}

/// Steps through the game's own instruments and the SoundFonts in the user's music folder.
pub fn step_soundfont(session: &mut Session, step: Step) {
    let is_font = |path: &PathBuf| {
        path.extension().is_some_and(|end| end.eq_ignore_ascii_case("sf2")) && files::is_file(path)
    };
    let mut choices =
        Vec::from_iter(files::entries(&session.folders.music).filter(is_font).map(Some).chain([None]));
    choices.sort();
    if choices.len() == 1 && session.settings.soundfont.is_none() {
        session.notices.tell(format!("There is no .sf2 file in {}", names::shown(&session.folders.music)));
    }
    step.cycle(&mut session.settings.soundfont, &choices);
}
