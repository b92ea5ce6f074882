//! The player's settings, for a command that has no window to show their problems in.

use crate::base::names::shown;
use crate::store::Folders;
use crate::store::settings::Settings;

pub fn load(folders: &Folders) -> Settings {
    let (settings, problems) = Settings::load(&folders.settings_file);
    for problem in problems {
        log::warn!("{}", problem.render(shown(&folders.settings_file)));
    }
    settings
}
