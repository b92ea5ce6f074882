//! The game in a page, and what its workers call. `web/game/` has the page's side.

pub mod canvas;
pub mod page;
pub mod text_field;
mod worker;

use std::path::Path;
use std::sync::Arc;

use wasm_bindgen::prelude::*;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::ModifiersState;
use winit::platform::web::EventLoopExtWebSys;
use winit::window::WindowId;

use super::game::Game;
use crate::base::names;
use crate::net::protocol::{Hello, room_name};
use crate::platform::logging;
use crate::platform::web::failure;
use crate::screens::network::{Invitation, own_server};
use crate::screens::{Route, Screens};
use crate::session::Session;
use crate::store::Folders;
use crate::store::settings::Settings;
use page::PageEvent;

/// Returns at once: the browser runs the loop. Given a room or a name, it joins a game on the page's server.
#[wasm_bindgen]
pub fn play(verbose: bool, room: Option<String>, name: Option<String>) -> Result<(), String> {
    logging::start(verbose);
    let event_loop = EventLoop::new().map_err(|error| error.to_string())?;
    let proxy = event_loop.create_proxy();
    let wake = Arc::new(move || proxy.send_event(()).unwrap_or_default());
    page::wake_for_events(wake.clone());
    let folders = Folders::new(None).map_err(|error| error.to_string())?;
    let session = Session::with_settings(Settings::load(&folders.settings_file), folders, wake, |settings| {
        // Only a gesture may fill the screen, and a damaged font would end the sound for good.
        settings.fullscreen = false;
        settings.soundfont = None;
    });
    let settings = session.settings.clone();
    let first = invited_route(room, name, &session);
    event_loop.spawn_app(App { waiting: Some(Screens::new(session, first)), game: None, settings });
    Ok(())
}

fn invited_route(room: Option<String>, name: Option<String>, session: &Session) -> Option<Route> {
    let server = own_server().filter(|_| room.is_some() || name.is_some())?;
    let name = name.filter(|name| !name.trim().is_empty()).map(|name| names::player(&name));
    let room = room_name(&room.unwrap_or_default());
    let hello = Hello { room, name: name.unwrap_or_default(), ..Hello::default() };
    Some(Route::Network(Some(Invitation::new(server, hello, session))))
}

struct App {
    waiting: Option<Screens>,
    game: Option<Game>,
    /// As they were at the last try to save them.
    settings: Settings,
}

impl App {
    /// Its only errors are those of a picture that cannot be drawn.
    fn with_game(&mut self, action: impl FnOnce(&mut Game) -> anyhow::Result<()>) {
        if let Some(Err(error)) = self.game.as_mut().map(action) {
            failure::report_no_graphics(&format!("{error:#}"));
            self.game = None;
        }
    }

    /// A page may be closed at any moment, without a word.
    fn save(&mut self) {
        let Some(Game { screens, .. }) = &mut self.game else { return };
        screens.session.save_progress();
        if screens.session.settings != self.settings {
            self.settings.clone_from(&screens.session.settings);
            screens.session.save_settings();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(screens) = self.waiting.take() else { return };
        match Game::open(event_loop, screens) {
            Ok(game) => self.game = Some(game),
            Err(error) => failure::report_no_graphics(&format!("{error:#}")),
        }
        self.user_event(event_loop, ());
    }

    fn user_event(&mut self, _: &ActiveEventLoop, _wake: ()) {
        self.with_game(|game| {
            game.wake();
            std::iter::from_fn(page::take_event).try_for_each(|event| handle(game, event))
        });
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let event = match event {
            // It is the canvas's, which gives the focus to the page's text field. The page reports its own.
            WindowEvent::Focused(_) => return,
            // The widgets cannot tell that they are on a Mac.
            WindowEvent::ModifiersChanged(held) if held.state().super_key() => {
                let as_control = (held.state() - ModifiersState::SUPER) | ModifiersState::CONTROL;
                WindowEvent::ModifiersChanged(as_control.into())
            }
            other => other,
        };
        self.with_game(|game| game.handle(&event));
        if event == WindowEvent::RedrawRequested && self.game.as_ref().is_some_and(Game::has_drawn) {
            page::end_loading();
            self.save();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_game(|game| game.schedule().map(|flow| event_loop.set_control_flow(flow)));
    }
}

fn handle(game: &mut Game, event: PageEvent) -> anyhow::Result<()> {
    match event {
        PageEvent::Focus(has_focus) => game.handle(&WindowEvent::Focused(has_focus))?,
        PageEvent::Fullscreen(is_filled) => game.screens.session.settings.fullscreen = is_filled,
        PageEvent::Dropped(path) => game.screens.open_dropped(Path::new(&path)),
        PageEvent::Link(link) => game.screens.open_code(&link),
        PageEvent::Pasted(text) => game.controls.add_events([egui::Event::Paste(text)]),
        PageEvent::Typed(text) => game.controls.add_events(text_field::replacing_all(text)),
        PageEvent::Notice(words) => game.screens.session.notices.warn(words),
    }
    Ok(())
}
