//! Draws egui's triangles. `egui-wgpu` would do, but on a software driver its shader,
//! which can also filter and dither by hand, made the HUD an eighth of every frame.

use std::collections::HashMap;

use egui::epaint::{ImageData, ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, TextureFilter, TextureId};
use glam::UVec2;
use wgpu::{BindGroup, BindingResource, RenderPass, RenderPipeline, Texture, TextureFormat, TextureUsages};

use super::gpu::Gpu;
use super::pipelines::{COLOR_FORMAT, bind, module};
use super::stream::Stream;
use super::targets;
use super::widget_images::WidgetImages;

pub(super) const SOURCE: &str = include_str!("../../shaders/widgets.wgsl");

/// The widgets of one frame.
pub struct Widgets {
    triangles: Vec<ClippedPrimitive>,
    pixels_per_point: f32,
}

impl Widgets {
    /// Call for every frame, drawn or not, so that `images` misses no change.
    pub fn new(context: &egui::Context, output: &mut egui::FullOutput, images: &mut WidgetImages) -> Self {
        images.take_in(&mut output.textures_delta);
        let pixels_per_point = output.pixels_per_point;
        let triangles = context.tessellate(std::mem::take(&mut output.shapes), pixels_per_point);
        Self { triangles, pixels_per_point }
    }

    /// For a picture that has this share of the window's pixels each way.
    pub fn shrunk(self, share: f32) -> Self {
        Self { pixels_per_point: share * self.pixels_per_point, ..self }
    }
}

pub struct WidgetRenderer {
    gpu: Gpu,
    pipeline: RenderPipeline,
    textures: HashMap<TextureId, (Texture, BindGroup)>,
    stream: Stream,
}

impl WidgetRenderer {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let module = module(&gpu.device, "widgets", SOURCE);
        let corners = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let entry_point = None;
        let options = wgpu::PipelineCompilationOptions::default;
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("widgets"),
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point,
                compilation_options: options(),
                buffers: &[Some(corners)],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point,
                compilation_options: options(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { gpu: gpu.clone(), pipeline, textures: HashMap::new(), stream: Stream::default() }
    }

    /// Brings its textures up to date.
    pub fn load(&mut self, images: &mut WidgetImages) {
        self.textures.retain(|&id, _| images.has(id));
        for (id, changes) in images.take_unsent() {
            changes.iter().for_each(|change| self.change_texture(id, change));
        }
    }

    fn change_texture(&mut self, id: TextureId, change: &ImageDelta) {
        let pixels = |[x, y]: [usize; 2]| UVec2::new(x as u32, y as u32);
        let ImageData::Color(image) = &change.image;
        let device = &self.gpu.device;
        if change.is_whole() {
            let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
            let texture =
                targets::texture(&self.gpu, pixels(image.resolution()).max(UVec2::ONE), COLOR_FORMAT, usage);
            let filter = match change.options.magnification {
                TextureFilter::Nearest => wgpu::FilterMode::Nearest,
                TextureFilter::Linear => wgpu::FilterMode::Linear,
            };
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            });
            let resources = [
                BindingResource::TextureView(&texture.create_view(&Default::default())),
                BindingResource::Sampler(&sampler),
            ];
            let group = bind(device, &self.pipeline.get_bind_group_layout(0), &resources);
            self.textures.insert(id, (texture, group));
        }
        if let Some((texture, _)) = self.textures.get(&id).filter(|_| !image.pixels().is_empty()) {
            targets::write(
                &self.gpu,
                texture,
                pixels(change.pos.unwrap_or_default()),
                pixels(image.resolution()),
                image.as_raw(),
            );
        }
    }

    /// Once for each submission, into a picture of this size.
    pub fn draw(&mut self, pass: &mut RenderPass, size: UVec2, widgets: &Widgets) {
        let picture = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size.x as f32, size.y as f32));
        let scale = egui::vec2(2.0, -2.0) * widgets.pixels_per_point / picture.size();
        let mut corners = Vec::new();
        let mut indices = Vec::new();
        let mut draws = Vec::new();
        for ClippedPrimitive { clip_rect, primitive } in &widgets.triangles {
            let clip = (*clip_rect * widgets.pixels_per_point).intersect(picture);
            let [first, last] = [clip.min, clip.max]
                .map(|corner| UVec2::new(corner.x.round() as u32, corner.y.round() as u32));
            if let Primitive::Mesh(mesh) = primitive
                && let Some((_, group)) = self.textures.get(&mesh.texture_id)
                && first.cmplt(last).all()
            {
                let start = indices.len() as u32;
                indices.extend(mesh.indices.iter().map(|index| index + corners.len() as u32));
                let placed = |corner: &Vertex| Vertex {
                    pos: egui::pos2(-1.0, 1.0) + corner.pos.to_vec2() * scale,
                    ..*corner
                };
                corners.extend(mesh.vertices.iter().map(placed));
                draws.push((group, first, last - first, start..indices.len() as u32));
            }
        }
        if indices.is_empty() {
            return;
        }
        self.stream.bind(&self.gpu, pass, &corners, &indices);
        pass.set_pipeline(&self.pipeline);
        for (group, corner, size, indices) in draws {
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            pass.set_bind_group(0, group, &[]);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
