//! Reaching the display and making the window,
//! with what differs between platforms kept here.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::{ActiveEventLoop, EventLoop, OwnedDisplayHandle};
use winit::monitor::MonitorHandle;
use winit::window::{Icon, Window};

use super::display::FrameDestination;
use super::outlet::Outlet;
use super::shared_memory::SharedMemory;
use super::swapchain::Swapchain;
use crate::render::gpu::Gpu;
use crate::store::settings::WindowSize;
use crate::ui::logo;

const USUAL_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 720.0);
const SOFTWARE_SIZE: PhysicalSize<u32> = PhysicalSize::new(960, 540);
/// Of a monitor, which leaves room for a title bar and a task bar.
const USABLE_SHARE: f64 = 0.9;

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

pub fn window(event_loop: &ActiveEventLoop, size: Size) -> anyhow::Result<Arc<Window>> {
    let icon = logo::icon_pixels().and_then(|(side, bytes)| Icon::from_rgba(bytes, side, side).ok());
    let attributes = Window::default_attributes().with_title("Crazy Marbles").with_inner_size(size);
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(attributes, icon.clone());
    let attributes = attributes.with_window_icon(icon);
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

pub fn size_of(window: &Window) -> UVec2 {
    let size = window.inner_size();
    UVec2::new(size.width, size.height)
}

/// The saved size or else the usual one, made smaller on a screen that has no room for it.
pub fn first_size(event_loop: &ActiveEventLoop, saved: Option<WindowSize>) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let Some(saved) = saved else { return usual_size(monitor) };
    let saved = PhysicalSize::new(saved.width, saved.height);
    monitor.map_or(saved, |monitor| fitted(saved, monitor.size())).into()
}

fn usual_size(monitor: Option<MonitorHandle>) -> Size {
    let room = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let share = room.map_or(1.0, |room| {
        USABLE_SHARE * (room.width / USUAL_SIZE.width).min(room.height / USUAL_SIZE.height)
    });
    let share = share.clamp(0.5, 1.0);
    LogicalSize::new(USUAL_SIZE.width * share, USUAL_SIZE.height * share).into()
}

/// It keeps its shape. A monitor that gives no size has no say.
fn fitted(size: PhysicalSize<u32>, monitor: PhysicalSize<u32>) -> PhysicalSize<u32> {
    let size = size.cast::<f64>();
    let monitor = monitor.cast::<f64>();
    let room = (monitor.width / size.width).min(monitor.height / size.height);
    let share = if 0.0 < room && room < 1.0 { USABLE_SHARE * room } else { 1.0 };
    PhysicalSize::new((size.width * share).max(1.0), (size.height * share).max(1.0)).cast()
}

/// Wayland names a window's monitor only once the window has been shown.
pub fn refresh_interval(window: &Window) -> Option<Duration> {
    let millihertz = window.current_monitor()?.refresh_rate_millihertz().filter(|&rate| rate >= 20_000)?;
    Some(Duration::from_secs(1000) / millihertz)
}

pub fn destination(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> Box<dyn FrameDestination> {
    Box::new(OnScreen { window: Arc::clone(window), connection: event_loop.owned_display_handle() })
}

struct OnScreen {
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
}

impl FrameDestination for OnScreen {
    fn instance(&self) -> wgpu::InstanceDescriptor {
        wgpu::InstanceDescriptor::new_with_display_handle(Box::new(self.connection.clone()))
    }

    fn outlet(&self, gpu: &Gpu) -> anyhow::Result<Box<dyn Outlet>> {
        Ok(match SharedMemory::new(gpu, &self.window) {
            Some(memory) => Box::new(memory),
            None => Box::new(Swapchain::new(gpu, &self.window)?),
        })
    }

    fn obstacle(&self) -> Option<String> {
        let depth = self.window.current_monitor()?.video_modes().map(|mode| mode.bit_depth()).max()?;
        (depth < 24).then(|| {
            format!(
                "the display's colour depth is {depth} bits, and no graphics adapter can draw on that. \
                 Set the display, or the remote desktop, to 24 bits."
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_size_that_is_larger_than_the_monitor_is_changed() {
        let cases = [
            ([5000, 3000], [1600, 1000], [1440, 864]),
            ([500, 2000], [1600, 1000], [225, 900]),
            ([1600, 1000], [1600, 1000], [1600, 1000]),
            ([800, 600], [0, 0], [800, 600]),
        ];
        for (size, monitor, expected) in cases {
            assert_eq!(fitted(size.into(), monitor.into()), PhysicalSize::<u32>::from(expected));
        }
    }
}
