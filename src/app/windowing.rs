//! Reaching the display and making the window,
//! with what differs between platforms kept here.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Icon, Window};

use crate::screens::ui::logo;
use crate::store::settings::WindowSize;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const SOFTWARE_SIZE: PhysicalSize<u32> = PhysicalSize::new(960, 540);

pub fn event_loop(prefer_xwayland: bool) -> anyhow::Result<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    // Under Wayland, winit cannot take dropped files.
    if prefer_xwayland && std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        #[cfg(target_os = "linux")]
        winit::platform::x11::EventLoopBuilderExtX11::with_x11(&mut builder);
    }
    // winit loads the keyboard's libraries at run time, and panics if one is missing.
    let built = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| builder.build()));
    let built = built
        .map_err(|_| anyhow!("a window library is missing: install libxkbcommon and libxkbcommon-x11"))?;
    built.map_err(|error| {
        // winit puts a place in its own source before the cause.
        let text = error.to_string();
        let cause = text
            .split_once(".rs:")
            .and_then(|(_, rest)| rest.split_once(": "))
            .map_or(&*text, |(_, cause)| cause);
        anyhow!(
            "there is no display to open a window on ({}). Run the game from a desktop; on Linux, DISPLAY or \
             WAYLAND_DISPLAY must name one (to pass over X, set prefer_xwayland = false in the settings). \
             Commands such as check, solve and render need none.",
            cause.trim_end_matches('.')
        )
    })
}

pub fn window(event_loop: &ActiveEventLoop, size: Option<WindowSize>) -> anyhow::Result<Arc<Window>> {
    let size =
        size.map_or_else(|| usual_size(event_loop), |size| PhysicalSize::new(size.width, size.height).into());
    let icon = logo::icon_pixels().and_then(|(side, bytes)| Icon::from_rgba(bytes, side, side).ok());
    let attributes =
        Window::default_attributes().with_title("Crazy Marbles").with_inner_size(size).with_window_icon(icon);
    // The name by which a desktop finds `crazy-marbles.desktop`. It serves for Wayland too.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "crazy-marbles", "crazy-marbles");
    Ok(Arc::new(event_loop.create_window(attributes).context("cannot open a window")?))
}

/// Without a GPU every pixel of the window costs time, at any resolution scale.
pub fn shrink_for_software(window: &Window) {
    if window.inner_size().height > SOFTWARE_SIZE.height {
        let _ = window.request_inner_size(SOFTWARE_SIZE);
    }
}

/// Smaller than usual on a screen that has no room for that.
fn usual_size(event_loop: &ActiveEventLoop) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let share =
        room.map_or(1.0, |room| 0.9 * (room.width / USUAL_SIZE.width).min(room.height / USUAL_SIZE.height));
    let share = share.clamp(0.5, 1.0);
    LogicalSize::new(USUAL_SIZE.width * share, USUAL_SIZE.height * share).into()
}
