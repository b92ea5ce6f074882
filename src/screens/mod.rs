//! What the player sees and does: a folder for each screen, and the stack that they form.
//! A screen turns input into commands, and its state into a scene and widgets. None knows of a window.

mod editor;
#[cfg(test)]
mod form_tests;
#[cfg(test)]
mod hint_tests;
#[cfg(test)]
mod layout_tests;
mod levels;
mod marbles;
pub mod maze;
#[cfg(not(offline))]
pub mod network;
mod opening;
#[cfg(test)]
mod phone_tests;
pub mod race;
mod records;
mod rivals;
mod route;
pub mod seek;
mod settings;
#[cfg(test)]
mod share_tests;
mod split_screen;
mod stack;
mod tabletop;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod title;
#[cfg(test)]
mod touch_tests;
mod tour;
mod viewer;

use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::ui;
use crate::view::touch_controls::ControlSet;
pub use route::{Next, Route};
pub use stack::{FrameOutput, Screens, ViewScene};
use ui::canvas::Canvas;
use ui::input::Input;

pub trait Screen {
    /// Runs one frame, and draws its widgets on `ui`, which covers the window but for a notch.
    fn frame(&mut self, ui: &mut egui::Ui, session: &mut Session, input: &Input) -> Next;

    /// What is behind the widgets, one for each player. With none, a level plays itself there.
    fn scenes(&self, _session: &Session) -> Vec<Scene> {
        Vec::new()
    }

    /// A tabletop, to be shown in place of any scene.
    fn diorama(&self, _session: &Session) -> Option<Diorama> {
        None
    }

    /// The canvas that it is laid out for, where the window would suit this one.
    fn canvas(&self, suited: Canvas) -> Canvas {
        suited
    }

    /// What fingers may do while it has a race on, and no menu over that.
    fn control_set(&self) -> Option<ControlSet> {
        None
    }

    /// Nothing moves until there is input, so no frames need be drawn.
    fn is_still(&self) -> bool {
        false
    }

    /// Its scene only adorns a menu, and so may stand still while the window has no focus.
    fn is_backdrop(&self) -> bool {
        false
    }

    /// It has no scenery of its own, and shows that of the screen under it.
    fn is_see_through(&self) -> bool {
        false
    }

    /// Runs in place of `frame` while a see-through screen is over it.
    fn wait_behind(&mut self, _session: &mut Session) {}

    /// Called when it comes to the top, at first and again when the screen over it closes.
    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
    }

    /// While it waits for a key to bind, that key must not also mute the sound or take a screenshot.
    fn takes_every_key(&self) -> bool {
        false
    }

    /// Whether this key is the screen's own, and so must not do what the race's bindings say as well.
    fn claims(&self, _key: &str, _session: &Session) -> bool {
        false
    }

    /// Whether a code that is pasted opens in its place, as it may where nothing would be lost.
    fn takes_codes(&self) -> bool {
        false
    }

    /// Whether it may be closed, to quit or to open a dropped file. If not, it asks the player itself.
    fn may_close(&mut self) -> bool {
        true
    }
}
