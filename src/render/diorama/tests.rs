//! Draws small dioramas without a window,
//! and looks at the pixels where the camera says that things are.

use glam::{DVec3, UVec2};

use super::*;
use crate::render::gpu::Gpu;
use crate::render::offscreen::canvas;
use crate::render::{Frame, Quality};

const SIZE: UVec2 = UVec2::new(320, 240);

fn draw(diorama: &Diorama, quality: Quality, scale: f64) -> Picture {
    let (gpu, format) = (Gpu::headless().unwrap(), wgpu::TextureFormat::Rgba8Unorm);
    let target = canvas(&gpu, SIZE, format);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut renderer = DioramaRenderer::new(&gpu, format, quality, &mut |_| gpu.check()).unwrap();
    renderer.draw(&mut encoder, Frame::new(&target, scale), diorama);
    gpu.queue.submit([encoder.finish()]);
    Picture::read(&gpu, target.texture()).unwrap()
}

fn table() -> Diorama {
    let camera = Camera { eye: DVec3::new(0.0, -4.0, 10.0), target: DVec3::ZERO, fov: 40.0 };
    let mut diorama = Diorama::new(camera, Backdrop::Clouds, 0.0);
    diorama.solids.push(Solid::new(Shape::Box, -0.1 * Vec3::Z, Vec3::new(8.0, 5.0, 0.2), Vec3::splat(0.5)));
    diorama
}

fn color_at(picture: &Picture, diorama: &Diorama, point: Vec3) -> [u8; 3] {
    let clip = diorama.camera.view(SIZE).clip(point.as_dvec3());
    let column = (0.5 + 0.5 * clip.x / clip.z) * f64::from(SIZE.x);
    let row = (0.5 - 0.5 * clip.y / clip.z) * f64::from(SIZE.y);
    picture.pixels[row as usize * SIZE.x as usize + column as usize]
}

#[test]
fn every_shape_stands_where_it_is_put_and_shades_the_floor() {
    let mut diorama = table();
    for (place, shape) in [Shape::Box, Shape::Cylinder, Shape::Cone, Shape::Sphere].into_iter().enumerate() {
        let center = Vec3::new(1.5 * place as f32 - 3.0, 0.0, 0.4);
        diorama.solids.push(Solid::new(shape, center, Vec3::splat(0.8), Vec3::X));
    }
    let (center, turn) = (Vec3::new(3.0, 0.0, 0.4), Quat::from_rotation_z(1.0));
    diorama.marbles.push(DioramaMarble {
        center,
        radius: 0.4,
        turn,
        color: Vec3::Z,
        pattern: DioramaPattern::Bands,
        brightness: 0.0,
    });
    for (quality, scale) in [(Quality::Low, 0.75), (Quality::High, 1.0)] {
        let picture = draw(&diorama, quality, scale);
        for solid in &diorama.solids[1..] {
            let [red, green, _] = color_at(&picture, &diorama, solid.center);
            assert!(red > 120 && green < red / 2, "{:?} is {red}, {green}", solid.shape);
        }
        assert_eq!(color_at(&picture, &diorama, center), [0; 3]);
        let [shaded, open] = [Vec3::new(-2.45, 0.3, 0.0), Vec3::new(-2.45, -1.8, 0.0)]
            .map(|point| color_at(&picture, &diorama, point)[0]);
        assert!(shaded + 25 < open, "{shaded} in the shadow, {open} out of it");
    }
}

#[test]
fn a_poster_on_the_back_shows_the_right_way_up_when_the_table_is_flipped() {
    let mut diorama = table();
    let pixels = vec![[255, 0, 0], [0, 255, 0], [0, 0, 255], [0, 0, 0]];
    let picture = Arc::new(Picture { size: UVec2::splat(2), pixels: pixels.clone() });
    let turn = Quat::from_rotation_x(std::f32::consts::PI);
    diorama.poster = Some(Poster { picture, center: -0.21 * Vec3::Z, size: Vec2::splat(4.0), turn });
    diorama.tilt = turn;
    let picture = draw(&diorama, Quality::Medium, 1.0);
    let corners = [(-1.5, 1.5), (1.5, 1.5), (-1.5, -1.5), (1.5, -1.5)];
    assert_eq!(corners.map(|(x, y)| color_at(&picture, &diorama, Vec3::new(x, y, 0.21))).to_vec(), pixels);
}

#[test]
fn a_lawn_tells_its_lights_apart_even_in_grey_and_shows_its_marks() {
    let clear = LawnCell { clear: 1.0, ..LawnCell::default() };
    let lights = [clear, LawnCell { lit: 1.0, ..clear }, LawnCell { lit: 1.0, warm: 1.0, ..clear }];
    let columns = (-1..).zip(lights);
    let cells =
        columns.flat_map(|(x, light)| (-2..=2).map(move |y| (glam::IVec2::new(x, y), light))).collect();
    let mut diorama = Diorama::new(table().camera, Backdrop::Lawn(Lawn { cells, ..Lawn::default() }), 0.0);
    diorama.marks.push(Mark::new(MarkForm::Cross, Vec2::new(1.0, 2.0), 0.4, Vec3::X));
    for quality in [Quality::Low, Quality::Medium] {
        let picture = draw(&diorama, quality, 1.0);
        let [dim, moonlit, lantern] = [-1.0, 0.0, 1.0].map(|x| {
            let colors =
                (-15..15).map(|step| color_at(&picture, &diorama, Vec3::new(x, 0.1 * step as f32, 0.0)));
            colors
                .map(|[red, green, blue]| {
                    0.3 * f32::from(red) + 0.6 * f32::from(green) + 0.1 * f32::from(blue)
                })
                .sum::<f32>()
                / 30.0
        });
        assert!(dim + 20.0 < moonlit && moonlit + 20.0 < lantern, "{dim}, {moonlit}, {lantern}");
        assert_eq!(color_at(&picture, &diorama, Vec3::new(1.0, 2.0, 0.02)), [255, 0, 0]);
    }
}
