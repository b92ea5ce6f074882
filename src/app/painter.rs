//! Draws all that a window shows: the scene, then the widgets.

use glam::UVec2;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use crate::render::diorama::{Diorama, DioramaRenderer};
use crate::render::gpu::Gpu;
use crate::render::offscreen::{canvas, size_of_texture};
use crate::render::timer::{Reading, Timer};
use crate::render::widgets::{WidgetRenderer, Widgets};
use crate::render::{Effort, Frame, Progress, Quality, Renderer};
use crate::screens::ViewScene;

/// What to draw, and how finely.
#[derive(Clone, Copy)]
pub struct PaintRequest<'a> {
    pub scene: &'a ViewScene,
    pub widgets: &'a Widgets,
    pub quality: Quality,
    /// As in [`Frame`].
    pub scale: f64,
    pub most_work: f64,
    /// Timing a frame is not free.
    pub is_timed: bool,
}

/// A renderer that has yet to be compiled.
pub enum Need {
    Course(Quality),
    Tabletop(Box<Diorama>),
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
                let renderer = Renderer::new(gpu, format, quality, &mut |share| progress(0.5 * share))?;
                renderer.rehearse(&mut |share| progress(0.5 + 0.5 * share))?;
                Ok(Compiled::Course(Box::new(renderer)))
            }
            Self::Tabletop(diorama) => {
                let mut renderer = DioramaRenderer::new(gpu, format, &mut |share| progress(0.8 * share))?;
                let mut encoder = gpu.device.create_command_encoder(&Default::default());
                renderer.draw(&mut encoder, Frame::new(&canvas(gpu, UVec2::splat(3), format), 1.0), &diorama);
                gpu.queue.submit([encoder.finish()]);
                gpu.finish()?;
                Ok(Compiled::Tabletop(Box::new(renderer)))
            }
        }
    }
}

pub struct Painter {
    gpu: Gpu,
    course: Option<Box<Renderer>>,
    tabletop: Option<Box<DioramaRenderer>>,
    pub widgets: WidgetRenderer,
    timer: Option<Timer>,
}

impl Painter {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let widgets = WidgetRenderer::new(gpu, format);
        Self { gpu: gpu.clone(), course: None, tabletop: None, widgets, timer: None }
    }

    pub fn install(&mut self, compiled: Compiled) {
        match compiled {
            Compiled::Course(renderer) => self.course = Some(renderer),
            Compiled::Tabletop(renderer) => self.tabletop = Some(renderer),
        }
    }

    pub fn reading(&self) -> Option<Reading> {
        self.timer.as_ref().and_then(Timer::latest)
    }

    pub fn encode(
        &mut self,
        target: &TextureView,
        order: PaintRequest,
    ) -> Result<(CommandEncoder, Effort), Need> {
        let PaintRequest { scale, most_work, .. } = order;
        if order.is_timed != self.timer.is_some() {
            self.timer = order.is_timed.then(|| Timer::new(&self.gpu)).flatten();
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let frame = Frame { target, scale, most_work, timer: self.timer.as_ref() };
        let mut effort = Effort { scale, work: 0.0 };
        let mut pass = match order.scene {
            ViewScene::Course(scene) => {
                self.course.take_if(|renderer| renderer.quality() != order.quality);
                let renderer = self.course.as_mut().ok_or(Need::Course(order.quality))?;
                let pass = renderer.draw(&mut encoder, frame, scene);
                effort = renderer.effort();
                pass
            }
            ViewScene::Tabletop(diorama) => {
                let renderer =
                    self.tabletop.as_mut().ok_or_else(|| Need::Tabletop(Box::new(diorama.clone())))?;
                renderer.draw(&mut encoder, frame, diorama)
            }
        };
        self.widgets.draw(&mut pass, size_of_texture(target.texture()), order.widgets);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut encoder, effort.scale);
        }
        Ok((encoder, effort))
    }
}
