//! Saves a picture of the window under the next free number,
//! so that none is ever overwritten.

use std::path::Path;

use glam::UVec2;

use super::display::Display;
use super::painter::PaintRequest;
use crate::base::names;
use crate::platform::atomic;

/// Of a request that has just been presented. Says where it is.
pub fn take(
    display: &mut Display,
    size: UVec2,
    request: PaintRequest,
    folder: &Path,
) -> anyhow::Result<String> {
    let finer = PaintRequest {
        scale: request.scale.max(1.0),
        most_work: 2.0 * request.most_work,
        allows_effects: true,
        ..request
    };
    let picture = display.capture(size, finer)?;
    let names = (1..=u32::MAX).map(|number| format!("crazy-marbles-{number:04}.png"));
    Ok(names::shown(&atomic::write_new(folder, names, &picture.to_png()?)?))
}
