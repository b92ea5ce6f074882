//! Shows software Vulkan's frames through memory that is shared with the X server, from a thread of its own.
//! Mesa's surface would wait for each frame and may send it down the socket, all while no core draws.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};
use winit::window::Window;

use super::outlet::{Outlet, ShownFrame};
use crate::render::gpu::Gpu;
use crate::render::offscreen::canvas;
use crate::render::readback::{Readback, Submitted};

/// The next frame may be begun when this share of the last one's time has passed.
/// Any sooner, and its input would only grow stale while it waited.
const HEAD_START: f64 = 0.6;
/// The X server's order of bytes.
const FORMAT: TextureFormat = TextureFormat::Bgra8Unorm;
const GONE: &str = "the thread that shows frames has ended";

type Surface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

pub struct SharedMemory {
    gpu: Gpu,
    /// What is drawn on, and two ways back from it that take turns.
    canvas: Option<(TextureView, [Readback; 2])>,
    /// Taken when this is dropped.
    thread: Option<(Sender<Submitted>, JoinHandle<()>)>,
    shown: Receiver<anyhow::Result<ShownFrame>>,
    is_busy: bool,
    latest: Option<ShownFrame>,
    previous: Option<ShownFrame>,
}

impl SharedMemory {
    /// `None` where the driver's surface is the better way, or the only one.
    pub fn new(gpu: &Gpu, window: &Arc<Window>) -> Option<Self> {
        if !gpu.is_software() || gpu.adapter.get_info().backend != wgpu::Backend::Vulkan {
            return None;
        }
        let mut surface = softbuffer::Context::new(Arc::clone(window))
            .and_then(|context| Surface::new(&context, Arc::clone(window)))
            .inspect_err(|error| log::info!("frames cannot be shown through shared memory: {error}"))
            .ok()?;
        let (submit, submitted) = channel();
        let (report, shown) = channel();
        let its_gpu = gpu.clone();
        let show_all = move || {
            for frame in submitted {
                let started = Instant::now();
                let result = put(&its_gpu, &mut surface, frame);
                report.send(result.map(|()| ShownFrame { at: Instant::now(), cost: started.elapsed() })).ok();
            }
        };
        let thread = Some((submit, std::thread::Builder::new().name("frames".into()).spawn(show_all).ok()?));
        Some(Self {
            gpu: gpu.clone(),
            canvas: None,
            thread,
            shown,
            is_busy: false,
            latest: None,
            previous: None,
        })
    }
}

impl Outlet for SharedMemory {
    fn format(&self) -> TextureFormat {
        FORMAT
    }

    fn acquire(&mut self, size: UVec2, _vsync: bool) -> anyhow::Result<Option<TextureView>> {
        self.canvas.take_if(|(_, [readback, _])| readback.size() != size);
        let (target, _) = self.canvas.get_or_insert_with(|| {
            let target = canvas(&self.gpu, size, FORMAT);
            let readbacks = std::array::from_fn(|_| Readback::new(&self.gpu, target.texture()));
            (target, readbacks)
        });
        Ok(Some(target.clone()))
    }

    /// Except for the first frame, it may return a little before the frame is shown.
    fn show(&mut self, encoder: CommandEncoder) -> anyhow::Result<()> {
        let (_, readbacks) = self.canvas.as_mut().context("no picture was acquired")?;
        readbacks.reverse();
        let submitted = readbacks[0].submit(&self.gpu, encoder);
        self.thread.as_ref().and_then(|(submit, _)| submit.send(submitted).ok()).context(GONE)?;
        self.finish()?;
        self.is_busy = true;
        self.previous = self.latest;
        let patience = self.previous.map_or(Duration::MAX, |frame| frame.cost.mul_f64(HEAD_START));
        if let Ok(shown) = self.shown.recv_timeout(patience) {
            self.is_busy = false;
            self.latest = Some(shown?);
        }
        Ok(())
    }

    fn previous(&self) -> Option<ShownFrame> {
        self.previous
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        if std::mem::take(&mut self.is_busy) {
            self.latest = Some(self.shown.recv().context(GONE)??);
        }
        Ok(())
    }
}

impl Drop for SharedMemory {
    /// The window must not outlive the event loop.
    fn drop(&mut self) {
        if let Some((submit, thread)) = self.thread.take() {
            drop(submit);
            thread.join().ok();
        }
    }
}

fn put(gpu: &Gpu, surface: &mut Surface, frame: Submitted) -> anyhow::Result<()> {
    let refused = |error| anyhow!("the window takes no picture: {error}");
    let [width, height] =
        frame.size().to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
    surface.resize(width, height).map_err(refused)?;
    let mut pixels = surface.buffer_mut().map_err(refused)?;
    frame.receive(gpu, bytemuck::cast_slice_mut(&mut pixels))?;
    pixels.present().map_err(refused)?;
    // The request would lie in the connection's buffer until another came. This sends it and awaits the answer.
    surface.buffer_mut().map(drop).map_err(refused)
}
