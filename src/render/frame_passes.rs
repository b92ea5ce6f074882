//! Records the passes of one frame, from the polygons and the tiles that were planned for it.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, RenderPass};

use super::decals::{Decals, Layer};
use super::gpu::Gpu;
use super::ground_pass::{GroundVertex, mark_of};
use super::pipelines::Pipelines;
use super::recipe::Job;
use super::shapes::Corner;
use super::stream::{Polygons, Stream};
use super::targets::GroundPicture;
use super::tiles::{Region, Tiles, Treatment};
use super::timer::Timer;
use super::{Frame, passes};

#[derive(Default)]
pub struct Streams {
    cells: Stream,
    /// In the order of [`Layer`].
    decals: [Stream; 2],
    shadings: Stream,
    mirrors: Stream,
    composed: Stream,
    shapes: Stream,
}

/// Its steps are to be taken in the order in which they stand here.
pub struct FramePasses<'a> {
    pub gpu: &'a Gpu,
    pub pipelines: &'a Pipelines,
    pub streams: &'a mut Streams,
    pub encoder: &'a mut CommandEncoder,
    pub scene: &'a BindGroup,
    pub picture: &'a GroundPicture,
    pub frame: Frame<'a>,
}

impl<'a> FramePasses<'a> {
    pub fn march(&mut self, polygons: &Polygons<GroundVertex>) {
        let timestamps = self.frame.timer.and_then(Timer::at_start);
        let ranks = passes::ranks(&self.picture.ranks, true);
        // A ray that hits nothing writes nothing, so this pass begins clear.
        let mut pass =
            passes::begin(self.encoder, passes::attachment(&self.picture.hits), Some(ranks), timestamps);
        passes::bind(&mut pass, &[self.scene]);
        let set_pipeline = self.pipeline_setter();
        self.streams.cells.draw(self.gpu, &mut pass, polygons, |pass, job| {
            set_pipeline(pass, job);
            pass.set_stencil_reference(mark_of(job) as u32);
        });
    }

    pub fn draw_decals(&mut self, decals: &Decals) {
        if decals.is_empty() {
            return;
        }
        let set_pipeline = self.pipeline_setter();
        let layers = Layer::ALL.into_iter().zip(&self.picture.layers);
        for ((layer, target), stream) in layers.zip(&mut self.streams.decals) {
            let ranks = passes::ranks(&self.picture.ranks, false);
            let mut pass = passes::begin(self.encoder, passes::attachment(target), Some(ranks), None);
            passes::bind(&mut pass, &[self.scene, &self.picture.with_hits]);
            stream.draw(self.gpu, &mut pass, &decals.polygons(layer), &set_pipeline);
        }
    }

    pub fn shade(&mut self, regions: &[Region<Treatment>]) {
        let target = if self.shades_in_place() { self.frame.target } else { &self.picture.colors };
        let ranks = passes::ranks(&self.picture.ranks, false);
        let mut pass = passes::begin_covering(self.encoder, target, Some(ranks), None);
        passes::bind(&mut pass, &[self.scene, &self.picture.with_hits, &self.picture.with_layers]);
        let set_pipeline = self.pipeline_setter();
        let polygons = polygons_of(regions, self.picture.form.size);
        self.streams.shadings.draw(
            self.gpu,
            &mut pass,
            &polygons,
            |pass, Treatment { shading, has_decals, mark }| {
                set_pipeline(pass, Job::Shade { shading, has_decals });
                pass.set_stencil_reference(mark as u32);
            },
        );
    }

    /// Draws what the effects make of the shaded ground, if there are any.
    pub fn draw_effects(&mut self, tiles: &Tiles) {
        let Some(effects) = &self.picture.effects else { return };
        let groups = [self.scene, &self.picture.with_hits, &effects.with_ground];
        let mirrors = Vec::from_iter(tiles.mirrors().into_iter().filter(|region| region.kind));
        if !mirrors.is_empty() {
            let mut pass = passes::begin(self.encoder, passes::attachment(&effects.mirrors), None, None);
            passes::bind(&mut pass, &groups);
            let set_pipeline = self.pipeline_setter();
            let polygons = polygons_of(&mirrors, self.picture.form.size);
            self.streams
                .mirrors
                .draw(self.gpu, &mut pass, &polygons, |pass, _| set_pipeline(pass, Job::Mirror));
        }
        effects.bloom.draw(self.encoder, self.pipelines, groups);
    }

    /// Brings the ground into the final picture, and blends the rest over it. The pass is left open.
    pub fn finish(self, tiles: &Tiles, shapes: &Polygons<Corner>, motes: u32) -> RenderPass<'static> {
        let picture = self.picture;
        let set_pipeline = self.pipeline_setter();
        let timestamps = self.frame.timer.and_then(Timer::at_end);
        let mut pass = passes::begin_covering(self.encoder, self.frame.target, None, timestamps);
        if picture.effects.is_none() && !self.shades_in_place() {
            self.pipelines.stretch.draw(&mut pass, &picture.with_colors);
        }
        let sources = picture.effects.as_ref().map_or(&picture.with_layers, |effects| &effects.with_all);
        passes::bind(&mut pass, &[self.scene, &picture.with_hits, sources]);
        if picture.effects.is_some() {
            let polygons = polygons_of(&tiles.mirrors(), picture.form.size);
            self.streams.composed.draw(self.gpu, &mut pass, &polygons, |pass, has_mirrors| {
                set_pipeline(pass, Job::Compose { has_mirrors });
            });
        }
        self.streams.shapes.draw(self.gpu, &mut pass, shapes, &set_pipeline);
        if motes > 0 {
            set_pipeline(&mut pass, Job::Weather);
            pass.draw(0..6 * motes, 0..1);
        }
        pass
    }

    fn shades_in_place(&self) -> bool {
        !self.picture.form.has_effects && self.picture.form.size == self.frame.size()
    }

    fn pipeline_setter(&self) -> impl Fn(&mut RenderPass, Job) + use<'a> {
        let pipelines = self.pipelines;
        let has_effects = self.picture.form.has_effects;
        move |pass, job| pass.set_pipeline(pipelines.get(job, has_effects))
    }
}

fn polygons_of<Kind: Copy + Eq>(regions: &[Region<Kind>], picture: UVec2) -> Polygons<[f32; 2], Kind> {
    let mut polygons = Polygons::default();
    for region in regions {
        polygons.push(region.kind, &region.outline(picture), Into::into);
    }
    polygons
}
