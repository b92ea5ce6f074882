//! Real devices that really fail, drawing off the screen.

use std::cell::RefCell;
use std::rc::Rc;

use glam::DVec3;
use wgpu::{CommandEncoder, TextureFormat, TextureView};

use super::*;
use crate::app::progress_page::input_for;
use crate::level::built_in;
use crate::render::offscreen::{Offscreen, canvas};
use crate::render::widgets::Widgets;
use crate::render::{Camera, Detail, Scene, Sight, Terrain};
use crate::screens::ViewScene;
use crate::ui::{self, theme};

const SIZE: UVec2 = UVec2::new(200, 150);
const USUAL: TextureFormat = TextureFormat::Rgba8Unorm;
/// No adapter can draw into it, so every pipeline for it is invalid.
#[cfg(target_os = "linux")]
const UNDRAWABLE: TextureFormat = TextureFormat::Rgb9e5Ufloat;

#[derive(Default)]
struct Seen {
    devices: Vec<Gpu>,
    pixels: Vec<[u8; 3]>,
}

struct Wall {
    format_for: fn(&Gpu) -> TextureFormat,
    seen: Rc<RefCell<Seen>>,
}

impl FrameDestination for Wall {
    fn instance(&self) -> InstanceDescriptor {
        InstanceDescriptor::new_without_display_handle()
    }

    fn outlet(&self, gpu: &Gpu) -> anyhow::Result<Box<dyn Outlet>> {
        self.seen.borrow_mut().devices.push(gpu.clone());
        let format = (self.format_for)(gpu);
        let target = canvas(gpu, SIZE, USUAL);
        Ok(Box::new(Canvas { gpu: gpu.clone(), format, target, seen: Rc::clone(&self.seen) }))
    }
}

struct Canvas {
    gpu: Gpu,
    format: TextureFormat,
    target: TextureView,
    seen: Rc<RefCell<Seen>>,
}

impl Outlet for Canvas {
    fn format(&self) -> TextureFormat {
        self.format
    }

    fn acquire(&mut self, _: UVec2, _: bool) -> anyhow::Result<Option<TextureView>> {
        Ok(Some(self.target.clone()))
    }

    fn show(&mut self, encoder: CommandEncoder) -> anyhow::Result<()> {
        self.gpu.queue.submit([encoder.finish()]);
        self.seen.borrow_mut().pixels = Picture::read(&self.gpu, self.target.texture())?.pixels;
        Ok(())
    }
}

struct Rig {
    display: Display,
    seen: Rc<RefCell<Seen>>,
    context: egui::Context,
    views: Vec<ViewScene>,
}

/// Up a built-in level, from this far along it.
fn scene(level: usize, y: f64) -> Scene {
    let terrain = Terrain::new(Arc::clone(&built_in::levels()[level].level), Detail::Draft);
    let camera =
        Camera { eye: DVec3::new(0.0, y, 200.0), target: DVec3::new(0.0, y + 900.0, 0.0), fov: 60.0 };
    Scene::new(terrain, camera, Sight::default())
}

impl Rig {
    fn new(format_for: fn(&Gpu) -> TextureFormat) -> anyhow::Result<Self> {
        let seen = Rc::default();
        let wall = Box::new(Wall { format_for, seen: Rc::clone(&seen) });
        let display = Display::new(wall, Some(Quality::Low), Arc::new(|| ()))?;
        Ok(Self {
            display,
            seen,
            context: theme::context(),
            views: vec![ViewScene::Course(scene(0, -5900.0))],
        })
    }

    /// Runs frames until one is shown.
    fn picture(&mut self, words: &str) -> Vec<[u8; 3]> {
        loop {
            if self.display.acquire(SIZE, true).unwrap() != Acquired::Picture(SIZE) {
                std::thread::sleep(Duration::from_millis(5));
                continue;
            }
            let mut output = self.context.run_ui(input_for(&self.context, SIZE), |ui| {
                ui::headline(ui.painter(), ui.max_rect().center(), words, 120.0, theme::TEXT);
            });
            let widgets = &Widgets::new(&self.context, &mut output, &mut self.display.images);
            let quality = self.display.quality();
            let request = PaintRequest {
                views: &self.views,
                widgets,
                quality,
                scale: 1.0,
                most_work: f64::INFINITY,
                allows_effects: true,
                is_timed: true,
            };
            if self.display.present(request).is_some() {
                return self.seen.borrow().pixels.clone();
            }
        }
    }

    fn destroy_device(&self) {
        self.seen.borrow().devices.last().unwrap().device.destroy();
    }
}

#[test]
fn after_a_lost_device_the_same_adapter_draws_the_same_picture_with_its_lettering() {
    let mut rig = Rig::new(|_| USUAL).unwrap();
    let adapter = rig.display.adapter.clone();
    let bare = rig.picture("");
    // These letters come as patches to an image that has been sent already.
    let lettered = rig.picture("Marbles");
    assert!(bare != lettered && !rig.display.take_failure());

    rig.destroy_device();
    assert!(rig.picture("Marbles") == lettered);
    assert!(rig.display.take_failure());
    assert_eq!((rig.seen.borrow().devices.len(), &rig.display.adapter), (2, &adapter));
}

#[test]
fn each_of_two_views_is_in_its_own_half_as_it_would_be_alone_and_the_widgets_cover_both() {
    let scenes = [scene(0, -5900.0), scene(1, -3000.0)];
    let mut rig = Rig::new(|_| USUAL).unwrap();
    rig.views = scenes.iter().cloned().map(ViewScene::Course).collect();
    let bare = rig.picture("");
    let lettered = rig.picture("Marbles");
    assert!(!rig.display.take_failure());

    let half = UVec2::new(99, SIZE.y);
    let half_from = |pixels: &[[u8; 3]], left: usize| -> Vec<[u8; 3]> {
        pixels.chunks(SIZE.x as usize).flat_map(|row| &row[left..left + half.x as usize]).copied().collect()
    };
    let mut alone = Offscreen::new(&rig.seen.borrow().devices[0], half, Quality::Low).unwrap();
    for (scene, left) in scenes.iter().zip([0, 101]) {
        alone.draw(scene, 1.0).unwrap();
        assert!(half_from(&bare, left) == alone.picture().unwrap().pixels, "the view at {left}");
        assert!(half_from(&bare, left) != half_from(&lettered, left), "the widgets at {left}");
    }
    assert!(half_from(&bare, 0) != half_from(&bare, 101));
}

#[test]
fn a_device_that_is_lost_before_its_shaders_are_ready_is_made_anew() {
    let mut rig = Rig::new(|_| USUAL).unwrap();
    let adapter = rig.display.adapter.clone();
    rig.destroy_device();
    rig.picture("");
    assert_eq!((rig.seen.borrow().devices.len(), &rig.display.adapter), (2, &adapter));
}

#[cfg(target_os = "linux")]
#[test]
fn an_adapter_whose_pipelines_fail_gives_way_to_the_next() {
    let only_opengl = |gpu: &Gpu| if gpu.name().ends_with("OpenGL") { USUAL } else { UNDRAWABLE };
    let mut rig = Rig::new(only_opengl).unwrap();
    assert!(rig.picture("") != rig.picture("Marbles"));
    assert!(rig.seen.borrow().devices[0].name().ends_with("Vulkan"));
    assert!(rig.display.adapter.name.ends_with("OpenGL"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_adapter_that_fails_later_gives_way_too() {
    let mut rig = Rig::new(|_| USUAL).unwrap();
    rig.picture("");
    let first = rig.display.adapter.clone();
    canvas(&rig.seen.borrow().devices[0], SIZE, UNDRAWABLE);
    rig.picture("");
    assert!(rig.display.take_failure());
    assert_ne!(rig.display.adapter, first);
}

#[cfg(target_os = "linux")]
#[test]
fn when_every_adapter_has_failed_the_error_gives_each_ones_reason() {
    let message = Rig::new(|_| UNDRAWABLE).err().unwrap().to_string();
    for words in ["Vulkan: the graphics driver failed", "OpenGL: the graphics driver failed", "Rgb9e5Ufloat"]
    {
        assert!(message.contains(words), "{message}");
    }
}
