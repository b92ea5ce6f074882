//! Compiles pipelines on the page's only thread, a few for each frame, so that the page stays alive meanwhile.

use std::marker::PhantomData;
use std::time::Duration;

use anyhow::Context;
use wgpu::TextureFormat;

use super::painter::{Compiled, Need};
use crate::platform::clock::Instant;
use crate::render::Renderer;
use crate::render::gpu::Gpu;
use crate::session::Wake;

const SLICE: Duration = Duration::from_millis(60);

pub enum Report<Made> {
    /// The share that is done.
    Progress(f32, ()),
    Done(Made),
}

enum CompilationStep {
    Waiting(Need),
    Course { renderer: Box<Renderer>, with_extras: bool, made: usize },
}

pub struct Compilation<Made> {
    step: Option<CompilationStep>,
    gpu: Gpu,
    format: TextureFormat,
    wake: Wake,
    made: PhantomData<Made>,
}

impl Compilation<Compiled> {
    pub fn of(need: Need, gpu: &Gpu, format: TextureFormat, wake: Wake) -> anyhow::Result<Self> {
        wake();
        Ok(Self {
            step: Some(CompilationStep::Waiting(need)),
            gpu: gpu.clone(),
            format,
            wake,
            made: PhantomData,
        })
    }

    /// Each call does some of the work.
    pub fn take_report(&mut self) -> anyhow::Result<Option<Report<Compiled>>> {
        let Self { gpu, format, .. } = self;
        let (mut renderer, with_extras, mut made) = match self.step.take().context("it is over")? {
            CompilationStep::Waiting(Need::Course(quality)) => {
                (Box::new(Renderer::new(gpu, *format, quality)), false, 0)
            }
            CompilationStep::Waiting(Need::Extras(renderer)) => (renderer, true, 0),
            CompilationStep::Waiting(few) => {
                return Ok(Some(Report::Done(few.compile(gpu, *format, &mut |_| Ok(()))?)));
            }
            CompilationStep::Course { renderer, with_extras, made } => (renderer, with_extras, made),
        };
        let end = Instant::now() + SLICE;
        let left = loop {
            let left = renderer.prepare_one(with_extras);
            made += 1;
            if left == 0 || Instant::now() >= end {
                break left;
            }
        };
        gpu.check()?;
        if left == 0 {
            return Ok(Some(Report::Done(Compiled::Course(renderer))));
        }
        self.step = Some(CompilationStep::Course { renderer, with_extras, made });
        (self.wake)();
        let share = made as f32 / (made + left) as f32;
        super::web::page::show_compiled(share);
        Ok(Some(Report::Progress(share, ())))
    }
}
