//! What only some systems can do. A screen offers nothing that would not work.

/// A page is left by the browser's own means.
pub const CAN_QUIT: bool = !cfg!(web);
/// The player can reach the game's files with other programs. A browser hides them, and has only copies of the player's.
pub const HAS_FOLDERS: bool = !cfg!(web);

/// The label of whatever calls [`super::files::show_in_file_manager`].
pub const OPEN_FOLDER: &str = if HAS_FOLDERS { "Open the folder" } else { "Your files" };

/// Returns false where files can only be dropped. What the player picks comes as if it had been.
pub fn pick_files() -> bool {
    #[cfg(web)]
    super::web::page::pick_files();
    cfg!(web)
}

/// An iPhone's browser cannot.
pub fn can_fill_screen() -> bool {
    cfg_select! {
        web => { super::web::page::can_fill_screen() }
        _ => { true }
    }
}

/// The address at which this very game is played, if it has one.
pub fn own_site() -> Option<String> {
    cfg_select! {
        web => { Some(super::web::page::address()) }
        _ => { None }
    }
}
