//! Drawing without a window, and the pictures that come of it:
//! for `render`, `bench`, screenshots and the tests.

use anyhow::{Context, ensure};
use glam::UVec2;
use wgpu::{Texture, TextureFormat, TextureView};

use super::gpu::Gpu;
use super::pipelines::COLOR_FORMAT;
use super::readback::Readback;
use super::split_screen::SplitScreen;
pub use super::targets::{canvas, size_of_texture};
use super::{Frame, Quality, Renderer, Scene};

/// Top row first.
pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The texture has 8 bits for each of four channels, and can be copied from.
    pub fn read(gpu: &Gpu, texture: &Texture) -> anyhow::Result<Self> {
        let is_reversed = texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm;
        let color = |[a, b, c, _]: [u8; 4]| if is_reversed { [c, b, a] } else { [a, b, c] };
        let pixels = Readback::texels(gpu, texture)?.into_iter().map(color).collect();
        Ok(Self { size: size_of_texture(texture), pixels })
    }

    pub fn to_png(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}

pub struct Offscreen {
    gpu: Gpu,
    pub renderer: Renderer,
    target: TextureView,
    split_screen: Option<SplitScreen>,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, size: UVec2, quality: Quality) -> anyhow::Result<Self> {
        let largest = gpu.device.limits().max_texture_dimension_2d;
        ensure!(size.max_element() <= largest, "this adapter draws at most {largest} pixels each way");
        let mut renderer = Renderer::new(gpu, COLOR_FORMAT, quality);
        renderer.prepare_unrehearsed()?;
        Ok(Self { gpu: gpu.clone(), renderer, target: canvas(gpu, size, COLOR_FORMAT), split_screen: None })
    }

    /// Returns when the frame is done.
    pub fn draw(&mut self, scene: &Scene, scale: f64) -> anyhow::Result<()> {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(&mut encoder, Frame::new(&self.target, scale), scene);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.finish()
    }

    /// As [`Self::draw`], with each scene in its own part of the picture.
    pub fn draw_views(&mut self, scenes: &[Scene], scale: f64) -> anyhow::Result<()> {
        if let [scene] = scenes {
            return self.draw(scene, scale);
        }
        let Self { gpu, renderer, target, split_screen } = self;
        let fitting = SplitScreen::fitting(split_screen.take(), gpu, target, COLOR_FORMAT, scenes.len());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        split_screen.insert(fitting).draw(
            gpu,
            &mut encoder,
            Frame::new(target, scale),
            |index, encoder, frame| {
                renderer.draw(encoder, frame, &scenes[index]);
                anyhow::Ok(renderer.effort())
            },
        )?;
        gpu.queue.submit([encoder.finish()]);
        gpu.finish()
    }

    pub fn picture(&self) -> anyhow::Result<Picture> {
        Picture::read(&self.gpu, self.target.texture())
    }

    /// How far each ray of the last frame went to the ground, top row first; 0 where it met none.
    pub fn distances(&self) -> anyhow::Result<Vec<f32>> {
        let hits: Vec<[f32; 2]> =
            Readback::texels(&self.gpu, self.renderer.hits().context("nothing has been drawn")?)?;
        Ok(hits.into_iter().map(|[distance, _]| distance.max(0.0)).collect())
    }
}
