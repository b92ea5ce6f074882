//! Gamepads, through gilrs. A thread waits for their events, or in a browser a timer asks for them. Either wakes
//! the loop only for those that matter, so an idle game stays idle. A system without gamepad support has no pads.

mod mapping;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Event, EventType, Gilrs, GilrsBuilder};

use crate::platform::clock::Instant;
use crate::session::Wake;
use crate::ui::input::Input;
pub use mapping::{PadEvent, Pads};

pub struct Gamepads {
    pads: Arc<Mutex<Pads>>,
}

impl Gamepads {
    pub fn start(wake: Wake) -> Self {
        let pads = Arc::new(Mutex::new(Pads::default()));
        if let Err(error) = watch(Arc::downgrade(&pads), wake) {
            log::info!("no gamepads: {error}");
        }
        Self { pads }
    }

    /// Adds what has happened since the last call. The keyboard's share must be in `input` already.
    pub fn drain_into(&self, input: &mut Input, dead_zone: f32) {
        self.pads.lock().unwrap_or_else(PoisonError::into_inner).drain_into(input, dead_zone.into());
    }
}

/// It ends with the first event after the game has.
#[cfg(not(web))]
fn watch(pads: Weak<Mutex<Pads>>, wake: Wake) -> anyhow::Result<()> {
    let listen = move || {
        let mut gilrs = match open() {
            Ok(gilrs) => gilrs,
            Err(error) => return log::info!("no gamepads: {error}"),
        };
        let mut patience = None;
        loop {
            let event = gilrs.next_event_blocking(patience);
            let Some(pads) = pads.upgrade() else { return };
            let next_repeat = pass_on(event, &mut gilrs, &pads, &wake);
            patience = next_repeat.map(|due| due.saturating_duration_since(Instant::now()));
        }
    };
    Ok(crate::platform::service::start("gamepads", listen)?)
}

#[cfg(web)]
fn watch(pads: Weak<Mutex<Pads>>, wake: Wake) -> anyhow::Result<()> {
    let mut gilrs = open()?;
    super::web::page::poll_gamepads(move || {
        let Some(pads) = pads.upgrade() else { return };
        while let Some(event) = gilrs.next_event() {
            pass_on(Some(event), &mut gilrs, &pads, &wake);
        }
        pass_on(None, &mut gilrs, &pads, &wake);
    });
    Ok(())
}

fn open() -> anyhow::Result<Gilrs> {
    // The default filters would add a dead zone that the player cannot adjust.
    let builder =
        GilrsBuilder::new().with_default_filters(false).set_update_state(false).with_force_feedback(false);
    builder.build().map_err(|error| anyhow::anyhow!("{error}"))
}

/// Returns when it must next be called, even without an event.
fn pass_on(event: Option<Event>, gilrs: &mut Gilrs, pads: &Mutex<Pads>, wake: &Wake) -> Option<Instant> {
    let event = event.filter_ev(&axis_dpad_to_button, gilrs);
    if let Some(event) = &event {
        gilrs.update(event);
    }
    let mut pads = pads.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    let event = event.and_then(|event| Some((event.id.into(), translate(event.event)?)));
    let is_news = event.is_some_and(|(pad, event)| pads.apply(pad, event, now));
    let has_repeated = pads.repeat(now);
    let next_repeat = pads.next_repeat();
    // In a browser the wake may run a frame, which takes the lock.
    drop(pads);
    if is_news || has_repeated {
        wake();
    }
    next_repeat
}

fn translate(event: EventType) -> Option<PadEvent> {
    match event {
        EventType::ButtonPressed(button, _) => Some(PadEvent::Pressed(button)),
        EventType::ButtonReleased(button, _) => Some(PadEvent::Released(button)),
        EventType::AxisChanged(axis, value, _) => Some(PadEvent::Moved(axis, value.into())),
        EventType::Connected => Some(PadEvent::PluggedIn),
        EventType::Disconnected => Some(PadEvent::PulledOut),
        _ => None,
    }
}
