// The second pass: gives each pixel its colour from what its ray hit.

// What the tiles that a pipeline shades may hold: see src/render/tiles.rs.
override WITH_SKY: bool = true;
override WITH_BUMPS: bool = true;
override WITH_SCENERY: bool = true;

struct Sample {
    light: vec3f,
    // 0 where only the sky shows.
    presence: f32,
    packed_edge: f32,
}

fn ground_sample(pixel: vec2f, ray: Ray, hit: Hit) -> Sample {
    let normal = select(vec3f(0.0, 0.0, 1.0), normal_at(hit), WITH_BUMPS);
    let point = along(ray, hit.distance);
    let footprint = footprint(ray, hit.distance, normal);
    let blur = blur_of(footprint);
    var baked = baked_at(point.xy);
    var coat = vec4f(0.0);
    if WITH_DECALS {
        baked = with_movers(baked, pixel, point, normal);
        coat = coat_at(pixel);
    }
    let light = ground_light(point, normal, ray.direction, blur, baked, coat);

    let flat_edge = pack_edge(nearer_edge(field_edge(point, footprint), lip_edge(baked.to_pit, blur)));
    let edge = nearer_packed(flat_edge, f32(i32(hit.details & 255u)));
    let is_ground = hit.distance > 0.0;
    return Sample(light, select(0.0, presence(hit.distance), is_ground), select(NO_EDGE, edge, is_ground));
}

// The encoded colour at a pixel's centre, and its packed edge.
fn shade_center(pixel: vec2f) -> vec4f {
    let ray = eye_ray(pixel);
    var hit = Hit(-ray.origin.z / ray.direction.z, 0u);
    if WITH_BUMPS {
        hit = hit_at(pixel);
    }
    var sample = ground_sample(pixel, ray, hit);
    if WITH_SCENERY && hit.distance < 0.0 {
        sample = scenery_sample(ray, hit);
    }
    var color = encode(hazed(sample.light, abs(hit.distance)));
    if WITH_SKY {
        color = mix(sky_color(ray.direction), color, sample.presence);
    }
    return vec4f(color, sample.packed_edge);
}

@fragment
fn shade_plain(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    return vec4f(shade_center(picture.pixel.xy).rgb, 1.0);
}

// The neighbour is shaded in a loop's second round, which software drivers do skip, unlike a branch.
@fragment
fn shade_smoothly(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    var pixel = picture.pixel.xy;
    var color = vec3f(0.0);
    var rest = 1.0;
    loop {
        let shaded = shade_center(pixel);
        let share = select(rest, max(own_share(shaded.a), 1e-3), rest == 1.0);
        color += shaded.rgb * share;
        rest -= share;
        pixel = clamp(pixel + toward_neighbor(shaded.a), vec2f(0.5), frame.last_pixel);
        if !(rest > 0.0) {
            break;
        }
    }
    return vec4f(color, 1.0);
}

@fragment
fn shade_sky(picture: Picture) -> @location(0) vec4f {
    frame = frame_of(picture);
    return vec4f(sky_color(eye_ray(picture.pixel.xy).direction), 1.0);
}
