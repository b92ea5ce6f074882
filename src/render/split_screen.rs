//! Shares the window among several views. Each is drawn as if it were alone, on a picture of its own,
//! and those pictures are then laid side by side.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, RenderPass, TextureFormat, TextureView};

use super::gpu::Gpu;
use super::targets::{canvas, size_of_texture};
use super::timer::Timer;
use super::{Frame, FrameCost, Stretch, passes};

pub const MOST_VIEWS: usize = 4;
/// The black line between two views, in pixels.
const DIVIDER: u32 = 2;

/// Where the views are in the window, in pixels. All have one size, so a renderer keeps its textures between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ViewGrid {
    pub view_size: UVec2,
    /// The top left of each, in reading order.
    pub corners: Vec<UVec2>,
}

impl ViewGrid {
    /// It cuts the window's longer side first.
    pub fn new(window: UVec2, count: usize) -> Self {
        let count = count.max(1) as u32;
        let more = (count - 1).isqrt() + 1;
        let fewer = count.div_ceil(more);
        let grid = if window.x >= window.y { UVec2::new(more, fewer) } else { UVec2::new(fewer, more) };
        let view_size = (window.saturating_sub((grid - 1) * DIVIDER) / grid).max(UVec2::ONE);
        let last_corner = window.saturating_sub(view_size);
        let corner = |index: u32| {
            let cell = UVec2::new(index % grid.x, index / grid.x);
            // What the division leaves over goes into the dividers, so that the views reach the window's edges.
            cell * last_corner / (grid - 1).max(UVec2::ONE)
        };
        Self { view_size, corners: (0..count).map(corner).collect() }
    }
}

pub struct SplitScreen {
    stretch: Stretch,
    grid: ViewGrid,
    pictures: Vec<(TextureView, BindGroup)>,
}

impl SplitScreen {
    /// For this many views on the target. Keeps `last` if it is laid out the same.
    pub fn fitting(
        last: Option<Self>,
        gpu: &Gpu,
        target: &TextureView,
        format: TextureFormat,
        count: usize,
    ) -> Self {
        let grid = ViewGrid::new(size_of_texture(target.texture()), count);
        let stretch = match last {
            Some(last) if last.grid == grid => return last,
            Some(last) => last.stretch,
            None => Stretch::new(&gpu.device, format),
        };
        let picture = |_| {
            let picture = canvas(gpu, grid.view_size, format);
            let source = stretch.source(&gpu.device, &picture);
            (picture, source)
        };
        let pictures = grid.corners.iter().map(picture).collect();
        Self { stretch, grid, pictures }
    }

    /// `draw_view` fills the frame that it is given with the view of that index.
    /// The cost is the work of all the views, at the scale of the coarsest.
    /// The last pass is returned open, for the widgets to be drawn over the whole window.
    pub fn draw<Error>(
        &self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        frame: Frame,
        mut draw_view: impl FnMut(usize, &mut CommandEncoder, Frame) -> Result<FrameCost, Error>,
    ) -> Result<(RenderPass<'static>, FrameCost), Error> {
        let most_work = frame.most_work / self.pictures.len() as f64;
        let mut total = FrameCost { scale: frame.scale, work: 0.0 };
        for (index, (target, _)) in self.pictures.iter().enumerate() {
            // The first view starts the timer, and the last pass stamps its end anew.
            let timer = frame.timer.filter(|_| index == 0);
            let cost = draw_view(index, encoder, Frame { target, most_work, timer, ..frame })?;
            // A renderer has one set of buffers, so each view needs a submission of its own. The last is the caller's.
            if index + 1 < self.pictures.len() {
                let next = gpu.device.create_command_encoder(&Default::default());
                gpu.queue.submit([std::mem::replace(encoder, next).finish()]);
            }
            total.scale = total.scale.min(cost.scale);
            total.work += cost.work;
        }
        Ok((self.compose(encoder, frame), total))
    }

    fn compose(&self, encoder: &mut CommandEncoder, frame: Frame) -> RenderPass<'static> {
        let timestamps = frame.timer.and_then(Timer::at_end);
        let black = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
        let ops = wgpu::Operations { load: black, store: wgpu::StoreOp::Store };
        let cleared = wgpu::RenderPassColorAttachment { ops, ..passes::attachment(frame.target) };
        let target = frame.target.texture();
        // A software driver copies far faster than it draws, but a window's own picture takes no copy.
        if target.usage().contains(wgpu::TextureUsages::COPY_DST) {
            passes::begin(encoder, cleared, None, None);
            for (corner, (picture, _)) in self.grid.corners.iter().zip(&self.pictures) {
                let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
                let place = wgpu::TexelCopyTextureInfo { origin, ..target.as_image_copy() };
                encoder.copy_texture_to_texture(
                    picture.texture().as_image_copy(),
                    place,
                    picture.texture().size(),
                );
            }
            return passes::begin_covering(encoder, frame.target, None, timestamps);
        }
        let mut pass = passes::begin(encoder, cleared, None, timestamps);
        for (&corner, (_, source)) in self.grid.corners.iter().zip(&self.pictures) {
            set_viewport(&mut pass, corner, self.grid.view_size);
            self.stretch.draw(&mut pass, source);
        }
        set_viewport(&mut pass, UVec2::ZERO, frame.size());
        pass
    }
}

fn set_viewport(pass: &mut RenderPass, corner: UVec2, size: UVec2) {
    pass.set_viewport(corner.x as f32, corner.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::offscreen::Picture;
    use crate::render::targets;

    fn grid(window: [u32; 2], count: usize) -> ([u32; 2], Vec<[u32; 2]>) {
        let grid = ViewGrid::new(window.into(), count);
        (grid.view_size.into(), grid.corners.into_iter().map(Into::into).collect())
    }

    #[test]
    fn views_share_the_window_evenly_and_stay_inside_the_smallest() {
        assert_eq!(grid([800, 600], 1), ([800, 600], vec![[0, 0]]));
        assert_eq!(grid([801, 600], 2), ([399, 600], vec![[0, 0], [402, 0]]));
        assert_eq!(grid([600, 800], 2), ([600, 399], vec![[0, 0], [0, 401]]));
        assert_eq!(grid([800, 600], 3), ([399, 299], vec![[0, 0], [401, 0], [0, 301]]));
        assert_eq!(grid([1, 1], 4), ([1, 1], vec![[0, 0]; 4]));
    }

    #[test]
    fn three_views_are_in_their_places_on_black_whether_the_target_takes_copies_or_not() {
        use wgpu::{Color, TextureUsages};
        let gpu = Gpu::headless().unwrap();
        let format = TextureFormat::Rgba8Unorm;
        let usual = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        for usage in [usual, usual | TextureUsages::COPY_DST] {
            let texture = targets::texture(&gpu, UVec2::new(6, 4), format, usage);
            let target = texture.create_view(&Default::default());
            let fill = |index: usize, encoder: &mut CommandEncoder, frame: Frame| {
                let load = wgpu::LoadOp::Clear([Color::RED, Color::GREEN, Color::BLUE][index]);
                let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
                passes::begin(
                    encoder,
                    wgpu::RenderPassColorAttachment { ops, ..passes::attachment(frame.target) },
                    None,
                    None,
                );
                anyhow::Ok(FrameCost::default())
            };
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let split_screen = SplitScreen::fitting(None, &gpu, &target, format, 3);
            split_screen.draw(&gpu, &mut encoder, Frame::new(&target, 1.0), fill).unwrap();
            gpu.queue.submit([encoder.finish()]);
            let letter = |pixel: &[u8; 3]| match pixel {
                [255, 0, 0] => 'r',
                [0, 255, 0] => 'g',
                [0, 0, 255] => 'b',
                [0, 0, 0] => '.',
                _ => '?',
            };
            let pixels = Picture::read(&gpu, &texture).unwrap().pixels;
            let rows = Vec::from_iter(pixels.chunks(6).map(|row| String::from_iter(row.iter().map(letter))));
            assert_eq!(rows, ["rr..gg", "......", "......", "bb...."], "{usage:?}");
        }
    }
}
