//! Where a page's frames go: WebGPU where there is one, else WebGL 2.
//! Each device gets a new canvas, since one serves only its first kind of context, and a lost one may stay lost.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, anyhow};
use glam::UVec2;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;
use wgpu::{Backends, CommandEncoder, SurfaceTarget, TextureFormat, TextureView};

use crate::app::display::FrameDestination;
use crate::app::outlet::Outlet;
use crate::app::swapchain::Swapchain;
use crate::render::adapters::{Failures, Fault};
use crate::render::gpu::Gpu;
use crate::session::Wake;

#[wasm_bindgen(raw_module = "./picture.js")]
extern "C" {
    /// Unless the address picks the other, or the browser lacks it.
    #[wasm_bindgen(js_name = mayUse)]
    fn may_use(backend: &str) -> bool;
    /// `wake` is called when its context is lost.
    #[wasm_bindgen(js_name = newCanvas)]
    fn new_canvas(wake: JsValue) -> HtmlCanvasElement;
    /// It takes the last one's place.
    #[wasm_bindgen(js_name = showCanvas)]
    fn show_canvas(canvas: &HtmlCanvasElement, is_webgl: bool);
    #[wasm_bindgen(js_name = isLost)]
    fn is_lost() -> bool;
    #[wasm_bindgen(js_name = waitASecond)]
    fn wait_a_second() -> js_sys::Promise;
}

/// Best first, by their names in an address.
const BACKENDS: [(&str, Backends); 2] = [("webgpu", Backends::BROWSER_WEBGPU), ("webgl", Backends::GL)];

/// A backend that has worked before may need some seconds to come back after a loss.
const RETRIES: u32 = 10;

enum Request {
    None,
    Waiting,
    Answered(&'static str, anyhow::Result<(Gpu, HtmlCanvasElement)>),
}

pub struct PageCanvas {
    request: Rc<RefCell<Request>>,
    /// The last device's.
    canvas: RefCell<Option<HtmlCanvasElement>>,
    last_backend: Cell<Option<&'static str>>,
    wake: Wake,
}

impl PageCanvas {
    pub fn new(wake: &Wake) -> Self {
        Self {
            request: Rc::new(RefCell::new(Request::None)),
            canvas: RefCell::default(),
            last_backend: Cell::new(None),
            wake: Arc::clone(wake),
        }
    }

    fn ask_for(&self, name: &'static str, backends: Backends) {
        let request = Rc::clone(&self.request);
        let wake = Arc::clone(&self.wake);
        let retries = if self.last_backend.get() == Some(name) { RETRIES } else { 0 };
        wasm_bindgen_futures::spawn_local(async move {
            let mut answer = open(backends, Arc::clone(&wake)).await;
            for _ in 0..retries {
                if answer.is_err() {
                    let _ = JsFuture::from(wait_a_second()).await;
                    answer = open(backends, Arc::clone(&wake)).await;
                }
            }
            request.replace(Request::Answered(name, answer));
            wake();
        });
    }
}

async fn open(backends: Backends, wake: Wake) -> anyhow::Result<(Gpu, HtmlCanvasElement)> {
    let canvas = new_canvas(Closure::<dyn Fn()>::new(move || wake()).into_js_value());
    let usual = wgpu::InstanceDescriptor::new_without_display_handle();
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        flags: wgpu::InstanceFlags::empty(),
        ..usual
    });
    let surface = instance.create_surface(SurfaceTarget::Canvas(canvas.clone()))?;
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: Some(&surface),
        ..Default::default()
    };
    let adapter = instance.request_adapter(&options).await.ok().context("the browser offers no adapter")?;
    Ok((Gpu::open(instance, adapter).await?, canvas))
}

impl FrameDestination for PageCanvas {
    fn device(&self, failures: &mut Failures) -> anyhow::Result<Option<Gpu>> {
        match self.request.replace(Request::Waiting) {
            Request::None => {}
            Request::Waiting => return Ok(None),
            Request::Answered(name, Ok((gpu, canvas))) if !failures.rule_out(&gpu.name()) => {
                self.request.replace(Request::None);
                self.last_backend.set(Some(name));
                self.canvas.replace(Some(canvas));
                return Ok(Some(gpu));
            }
            Request::Answered(name, answer) => {
                let error = answer.err().unwrap_or_else(|| anyhow!("its only adapter has failed"));
                failures.note(name.to_owned(), Fault::Unfit, &error);
            }
        }
        let untried = BACKENDS.into_iter().find(|(name, _)| may_use(name) && !failures.rule_out(name));
        let (name, backends) =
            untried.with_context(|| format!("No way to draw works:{}", failures.listed()))?;
        self.ask_for(name, backends);
        Ok(None)
    }

    fn outlet(&self, gpu: &Gpu) -> anyhow::Result<Box<dyn Outlet>> {
        let canvas = self.canvas.take().context("the device has no canvas")?;
        show_canvas(&canvas, gpu.adapter.get_info().backend == wgpu::Backend::Gl);
        let make_surface =
            move |gpu: &Gpu| gpu.instance.create_surface(SurfaceTarget::Canvas(canvas.clone()));
        Ok(Box::new(CanvasOutlet {
            swapchain: Swapchain::on(gpu, Box::new(make_surface))?,
            gpu: gpu.clone(),
        }))
    }
}

/// wgpu does not notice that a WebGL context is lost.
struct CanvasOutlet {
    swapchain: Swapchain,
    gpu: Gpu,
}

impl CanvasOutlet {
    fn check(&self) -> anyhow::Result<()> {
        if is_lost() {
            self.gpu.note_loss("the browser took the context away");
        }
        self.gpu.check()
    }
}

impl Outlet for CanvasOutlet {
    fn format(&self) -> TextureFormat {
        self.swapchain.format()
    }

    fn acquire(&mut self, size: UVec2, _vsync: bool) -> anyhow::Result<Option<TextureView>> {
        self.check()?;
        self.swapchain.acquire(size, true)
    }

    fn show(&mut self, encoder: CommandEncoder) -> anyhow::Result<()> {
        self.swapchain.show(encoder)
    }

    fn finish(&mut self) -> anyhow::Result<()> {
        self.check()
    }
}
