//! Draws all that a window shows: the views, then the widgets.

use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat, TextureView};

use crate::render::diorama::{Diorama, DioramaRenderer};
use crate::render::gpu::Gpu;
use crate::render::offscreen::{canvas, size_of_texture};
use crate::render::split_screen::SplitScreen;
use crate::render::timer::{Reading, Timer};
use crate::render::widgets::{WidgetRenderer, Widgets};
use crate::render::{Frame, FrameCost, Progress, Quality, Renderer};
use crate::screens::ViewScene;

/// What to draw, and how finely.
#[derive(Clone, Copy)]
pub struct PaintRequest<'a> {
    pub views: &'a [ViewScene],
    pub widgets: &'a Widgets,
    pub quality: Quality,
    /// As in [`Frame`].
    pub scale: f64,
    pub most_work: f64,
    pub allows_effects: bool,
    /// Timing a frame is not free.
    pub is_timed: bool,
}

/// A renderer that has yet to be compiled.
pub enum Need {
    Course(Quality),
    /// It has yet to learn to draw extras.
    Extras(Box<Renderer>),
    Tabletop(Box<Diorama>, Quality),
}

pub enum Compiled {
    Course(Box<Renderer>),
    Tabletop(Box<DioramaRenderer>),
}

impl Need {
    /// It also draws with the pipelines, since some drivers compile them only then.
    pub fn compile(self, gpu: &Gpu, format: TextureFormat, progress: Progress) -> anyhow::Result<Compiled> {
        match self {
            Self::Course(quality) => {
                let mut renderer = Renderer::new(gpu, format, quality);
                renderer.prepare(false, progress)?;
                Ok(Compiled::Course(Box::new(renderer)))
            }
            Self::Extras(mut renderer) => {
                renderer.prepare(true, progress)?;
                Ok(Compiled::Course(renderer))
            }
            Self::Tabletop(diorama, quality) => {
                let mut renderer =
                    DioramaRenderer::new(gpu, format, quality, &mut |share| progress(0.8 * share))?;
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                renderer.draw(&mut encoder, Frame::new(&canvas(gpu, UVec2::splat(3), format), 1.0), &diorama);
                gpu.queue.submit([encoder.finish()]);
                gpu.finish()?;
                Ok(Compiled::Tabletop(Box::new(renderer)))
            }
        }
    }
}

#[derive(Default)]
struct Renderers {
    course: Option<Box<Renderer>>,
    tabletop: Option<Box<DioramaRenderer>>,
}

pub struct Painter {
    gpu: Gpu,
    format: TextureFormat,
    renderers: Renderers,
    /// Only while there are several views.
    split_screen: Option<SplitScreen>,
    pub widgets: WidgetRenderer,
    timer: Option<Timer>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let widgets = WidgetRenderer::new(gpu, format);
        Self {
            gpu: gpu.clone(),
            format,
            renderers: Renderers::default(),
            split_screen: None,
            widgets,
            timer: None,
        }
    }

    pub fn install(&mut self, compiled: Compiled) {
        match compiled {
            Compiled::Course(renderer) => self.renderers.course = Some(renderer),
            Compiled::Tabletop(renderer) => {
                log::info!("a tabletop can be drawn");
                self.renderers.tabletop = Some(renderer);
            }
        }
    }

    pub fn reading(&self) -> Option<Reading> {
        self.timer.as_ref().and_then(Timer::latest)
    }

    pub fn encode(
        &mut self,
        target: &TextureView,
        request: PaintRequest,
    ) -> Result<(CommandEncoder, FrameCost), Need> {
        if !request.is_timed {
            self.timer = None;
        } else if self.timer.is_none() {
            self.timer = Timer::new(&self.gpu);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let PaintRequest { views, quality, scale, most_work, allows_effects, .. } = request;
        let frame = Frame { target, scale, most_work, allows_effects, timer: self.timer.as_ref() };
        let last_split = self.split_screen.take();
        let (mut pass, effort) = if let [view] = views {
            self.renderers.draw(&mut encoder, frame, view, quality)?
        } else {
            let split_screen = SplitScreen::fitting(last_split, &self.gpu, target, self.format, views.len());
            self.split_screen.insert(split_screen).draw(
                &self.gpu,
                &mut encoder,
                frame,
                |index, encoder, frame| {
                    self.renderers.draw(encoder, frame, &views[index], quality).map(|(_, effort)| effort)
                },
            )?
        };
        self.widgets.draw(&mut pass, size_of_texture(target.texture()), request.widgets);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut encoder, effort.scale);
        }
        Ok((encoder, effort))
    }
}

impl Renderers {
    /// Fills the frame's target, and leaves its last pass open.
    fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: Frame,
        view: &ViewScene,
        quality: Quality,
    ) -> Result<(RenderPass<'static>, FrameCost), Need> {
        match view {
            ViewScene::Course(scene) => {
                self.course.take_if(|renderer| renderer.quality() != quality);
                if let Some(renderer) = self.course.take_if(|renderer| !renderer.is_ready_for(scene)) {
                    return Err(Need::Extras(renderer));
                }
                let renderer = self.course.as_mut().ok_or(Need::Course(quality))?;
                let pass = renderer.draw(encoder, frame, scene);
                Ok((pass, renderer.effort()))
            }
            ViewScene::Tabletop(diorama) => {
                self.tabletop.take_if(|renderer| renderer.quality() != quality);
                let renderer = self
                    .tabletop
                    .as_mut()
                    .ok_or_else(|| Need::Tabletop(Box::new(diorama.clone()), quality))?;
                Ok((renderer.draw(encoder, frame, diorama), FrameCost { scale: frame.scale, work: 0.0 }))
            }
        }
    }
}
