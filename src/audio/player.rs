//! Sound on a desktop: a music thread, a device thread and the device's callback do the work.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::mixer::Mixer;
use super::music_thread::MusicThread;
use super::orders::{Dispatcher, Order};
use super::{AudioSettings, device, music_queue};
use crate::platform::service;

pub struct Player {
    dispatcher: Dispatcher,
    notices: Receiver<String>,
    /// The device thread ends when this is dropped.
    _running: Sender<()>,
}

impl Player {
    pub fn start(settings: &AudioSettings) -> Self {
        let soundfont = settings.soundfont.clone();
        let (mut dispatcher, controls, requests) = Dispatcher::new(soundfont.clone());
        dispatcher.obey(Order::Settings(settings.clone()));
        let (music_writer, music_reader) = music_queue::new();
        let (notice_writer, notices) = channel();
        let (running, running_reader) = channel();
        spawn("music", &notice_writer, move |notices| {
            MusicThread::new(music_writer, soundfont, notices).run(&requests);
        });
        spawn("sound device", &notice_writer, move |notices| {
            device::play(Mixer::new(controls, music_reader), &running_reader, &notices);
        });
        Self { dispatcher, notices, _running: running }
    }

    pub fn obey(&mut self, order: Order) {
        self.dispatcher.obey(order);
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

fn spawn(name: &str, notices: &Sender<String>, work: impl FnOnce(Sender<String>) + Send + 'static) {
    let thread_notices = notices.clone();
    if let Err(error) = service::start(name, move || work(thread_notices)) {
        notices.send(format!("cannot start the {name} thread: {error}")).ok();
    }
}
