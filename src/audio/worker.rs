//! Sound in a browser: the orders go to a worker, which has a [`super::maker::SoundMaker`].

use super::AudioSettings;
use super::orders::Order;
use crate::platform::web::sound;

pub struct Player;

impl Player {
    pub fn start(settings: &AudioSettings) -> Self {
        let mut player = Self;
        player.obey(Order::Settings(settings.clone()));
        player
    }

    pub fn obey(&mut self, order: Order) {
        // Only a path that is no Unicode has no encoding, and a page has none such.
        if let Ok(encoded) = postcard::to_stdvec(&order) {
            sound::send(encoded);
        }
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        sound::take_notices()
    }
}
