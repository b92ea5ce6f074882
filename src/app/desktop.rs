//! The game as a program of its own: it runs the event loop until the player quits.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use super::game::Game;
use super::windowing;
use crate::platform::menu::MenuBar;
use crate::platform::quit;
use crate::screens::{Route, Screens};
use crate::session::Session;
use crate::store::Folders;
use crate::store::settings::Settings;

/// Returns when the player has quit. `apply_flags` changes the settings for this run alone.
pub fn play(
    folders: Folders,
    first: Option<Route>,
    apply_flags: impl FnOnce(&mut Settings),
) -> anyhow::Result<()> {
    // Only once: loading sets a damaged file aside, and a second time would have nothing to report.
    let (settings, problems) = Settings::load(&folders.settings_file);
    let event_loop = windowing::event_loop(settings.prefer_xwayland).inspect_err(|_| {
        for problem in &problems {
            log::warn!("{}", problem.render(folders.settings_file.display()));
        }
    })?;
    let proxy = event_loop.create_proxy();
    let wake = Arc::new(move || proxy.send_event(()).unwrap_or_default());
    quit::take_charge(wake.clone());
    let screens =
        Screens::new(Session::with_settings((settings, problems), folders, wake, apply_flags), first);
    let mut app = App { waiting: Some(screens), game: None, menu_bar: None, outcome: Ok(()) };
    event_loop.run_app(&mut app)?;
    app.outcome
}

/// A window can be made only once the loop runs, so the screens wait for it.
struct App {
    waiting: Option<Screens>,
    game: Option<Game>,
    menu_bar: Option<MenuBar>,
    outcome: anyhow::Result<()>,
}

impl App {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(screens) = self.waiting.take() {
            self.menu_bar = Some(MenuBar::show(Arc::clone(&screens.session.wake)));
            let opened = Game::open(event_loop, screens).map(|game| self.game = Some(game));
            self.end_on_error(event_loop, opened);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, _wake: ()) {
        let Some(game) = &mut self.game else { return };
        game.wake();
        if self.menu_bar.as_ref().is_some_and(MenuBar::take_quit) {
            let handled = game.handle(&WindowEvent::CloseRequested);
            self.end_on_error(event_loop, handled);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(game) = &mut self.game {
            let handled = game.handle(&event);
            self.end_on_error(event_loop, handled);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.game {
            // A signal waits for no answer. The editor's unsaved work is kept as a draft.
            _ if quit::is_requested() => event_loop.exit(),
            Some(game) if game.has_quit() => event_loop.exit(),
            Some(game) => {
                let scheduled = game.schedule().map(|flow| event_loop.set_control_flow(flow));
                self.end_on_error(event_loop, scheduled);
            }
            None => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still there.
        if let Some(game) = self.game.take() {
            game.close();
        }
    }
}
