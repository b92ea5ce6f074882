//! Draws small dioramas without a window,
//! and looks at the pixels where the camera says that things are.

use glam::{DVec3, UVec2};

use super::*;
use crate::render::Frame;
use crate::render::gpu::Gpu;
use crate::render::offscreen::canvas;

const SIZE: UVec2 = UVec2::new(320, 240);

fn draw(diorama: &Diorama, size: UVec2, scale: f64) -> Picture {
    let (gpu, format) = (Gpu::headless().unwrap(), wgpu::TextureFormat::Rgba8Unorm);
    let target = canvas(&gpu, size, format);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let mut renderer = DioramaRenderer::new(&gpu, format, &mut |_| gpu.check()).unwrap();
    renderer.draw(&mut encoder, Frame::new(&target, scale), diorama);
    gpu.queue.submit([encoder.finish()]);
    Picture::read(&gpu, target.texture()).unwrap()
}

fn table() -> Diorama {
    let camera = Camera { eye: DVec3::new(0.0, -4.0, 10.0), target: DVec3::ZERO, fov: 40.0 };
    let mut diorama = Diorama::new(camera, Backdrop::Stars, 0.0);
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
    for scale in [1.0, 0.75] {
        let picture = draw(&diorama, SIZE, scale);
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
    let picture = draw(&diorama, SIZE, 1.0);
    let corners = [(-1.5, 1.5), (1.5, 1.5), (-1.5, -1.5), (1.5, -1.5)];
    assert_eq!(corners.map(|(x, y)| color_at(&picture, &diorama, Vec3::new(x, y, 0.21))).to_vec(), pixels);
}
