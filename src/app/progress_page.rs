//! What the window shows while the shaders compile. It needs one small pipeline, and nothing of the screens.

use egui::{Align2, Rect, vec2};
use glam::UVec2;
use wgpu::{CommandEncoder, TextureView};

use crate::render::gpu::Gpu;
use crate::render::offscreen::size_of_texture;
use crate::render::passes;
use crate::render::widget_images::WidgetImages;
use crate::render::widgets::{WidgetRenderer, Widgets};
use crate::ui::canvas::Canvas;
use crate::ui::{self, theme};

const BAR: egui::Vec2 = vec2(320.0, 10.0);

pub struct ProgressPage {
    gpu: Gpu,
    context: egui::Context,
    images: WidgetImages,
    renderer: WidgetRenderer,
}

impl ProgressPage {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = WidgetRenderer::new(gpu, format);
        Self { gpu: gpu.clone(), context: theme::context(), images: WidgetImages::default(), renderer }
    }

    pub fn encode(&mut self, target: &TextureView, share: f32) -> CommandEncoder {
        let size = size_of_texture(target.texture());
        let mut output = self.context.run_ui(input_for(&self.context, size), |ui| show(ui, share));
        let widgets = Widgets::new(&self.context, &mut output, &mut self.images);
        self.renderer.load(&mut self.images);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.renderer.draw(
            &mut passes::begin(&mut encoder, passes::attachment(target), None, None),
            size,
            &widgets,
        );
        encoder
    }
}

/// For widgets that fill a picture of this size and take no events.
pub fn input_for(context: &egui::Context, size: UVec2) -> egui::RawInput {
    let pixels = vec2(size.x as f32, size.y as f32);
    let zoom = Canvas::Full.pixels_per_point(pixels);
    context.options_mut(|options| options.zoom_factor = zoom);
    let screen_rect = Some(Rect::from_min_size(egui::Pos2::ZERO, pixels / zoom));
    egui::RawInput { screen_rect, ..Default::default() }
}

fn show(ui: &egui::Ui, share: f32) {
    let painter = ui.painter();
    painter.rect_filled(ui.max_rect().expand(2.0), 0, theme::INK);
    let bar = Rect::from_center_size(ui.max_rect().center(), BAR);
    let above = bar.center_top() - vec2(0.0, 14.0);
    ui::text(painter, above, Align2::CENTER_BOTTOM, "Preparing the graphics…", 20.0, theme::TEXT);
    painter.rect_filled(bar, 5, theme::RAISED);
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 5, theme::ACCENT);
}
