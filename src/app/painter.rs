//! Draws all that a window shows: the views, then the widgets.

use glam::UVec2;
use wgpu::{CommandEncoder, RenderPass, TextureFormat, TextureView};

use super::split_screen::{SplitScreen, ViewGrid};
use crate::render::diorama::{Diorama, DioramaRenderer};
use crate::render::gpu::Gpu;
use crate::render::offscreen::{canvas, size_of_texture};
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

pub struct Painter {
    gpu: Gpu,
    format: TextureFormat,
    course: Option<Box<Renderer>>,
    tabletop: Option<Box<DioramaRenderer>>,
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
            course: None,
            tabletop: None,
            split_screen: None,
            widgets,
            timer: None,
        }
    }

    pub fn install(&mut self, compiled: Compiled) {
        match compiled {
            Compiled::Course(renderer) => self.course = Some(renderer),
            Compiled::Tabletop(renderer) => {
                log::info!("a tabletop can be drawn");
                self.tabletop = Some(renderer);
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
        // The timer brackets one view, so a frame of several is judged by the clock.
        if !request.is_timed || request.views.len() != 1 {
            self.timer = None;
        } else if self.timer.is_none() {
            self.timer = Timer::new(&self.gpu);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let (mut pass, effort) = match request.views {
            [view] => {
                self.split_screen = None;
                self.draw_view(&mut encoder, target, view, request)?
            }
            _ => self.draw_side_by_side(&mut encoder, target, request)?,
        };
        self.widgets.draw(&mut pass, size_of_texture(target.texture()), request.widgets);
        drop(pass);
        if let Some(timer) = &mut self.timer {
            timer.collect(&self.gpu, &mut encoder, effort.scale);
        }
        Ok((encoder, effort))
    }

    /// Fills the target, and leaves its last pass open.
    fn draw_view(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        view: &ViewScene,
        request: PaintRequest,
    ) -> Result<(RenderPass<'static>, FrameCost), Need> {
        let PaintRequest { quality, scale, most_work, allows_effects, .. } = request;
        let frame = Frame { target, scale, most_work, allows_effects, timer: self.timer.as_ref() };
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
                Ok((renderer.draw(encoder, frame, diorama), FrameCost { scale, work: 0.0 }))
            }
        }
    }

    /// The effort is the work of all the views, at the scale of the coarsest.
    fn draw_side_by_side(
        &mut self,
        encoder: &mut CommandEncoder,
        target: &TextureView,
        request: PaintRequest,
    ) -> Result<(RenderPass<'static>, FrameCost), Need> {
        let grid = ViewGrid::new(size_of_texture(target.texture()), request.views.len());
        let split_screen = SplitScreen::fitting(self.split_screen.take(), &self.gpu, self.format, grid);
        let share = PaintRequest { most_work: request.most_work / request.views.len() as f64, ..request };
        let mut total = FrameCost { scale: request.scale, work: 0.0 };
        for (view, picture) in request.views.iter().zip(split_screen.pictures()) {
            // A renderer has one set of buffers, so each view needs a submission of its own.
            let mut view_encoder = self.gpu.device.create_command_encoder(&Default::default());
            let (pass, effort) = self.draw_view(&mut view_encoder, picture, view, share)?;
            drop(pass);
            self.gpu.queue.submit([view_encoder.finish()]);
            total.scale = total.scale.min(effort.scale);
            total.work += effort.work;
        }
        let pass = split_screen.compose(encoder, target);
        self.split_screen = Some(split_screen);
        Ok((pass, total))
    }
}
