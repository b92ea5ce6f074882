// The second pass: gives each pixel its colour from what its ray hit.

// What the pixels that a pipeline shades, and their neighbours, may hold: see src/render/tiles.rs.
override WITH_SKY: bool = true;
override WITH_BUMPS: bool = true;
override WITH_SCENERY: bool = true;

// For the effects, colours are stored this much darker, so that what glows can be told from what is white.
const HEADROOM = 1.6;
const ICE_MIRROR = 0.6;

struct Sample {
    light: vec3f,
    // 0 where only the sky shows.
    presence: f32,
    packed_edge: f32,
    mirror_share: f32,
}

// `color` is encoded.
fn stored(color: vec3f, mirror_share: f32) -> vec4f {
    return select(vec4f(color, 1.0), vec4f(color * (1.0 / HEADROOM), mirror_share), EFFECTS);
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
    let light = ground_light(Patch(point, normal, ray.direction, hit.distance, blur), baked, coat);
    let mirror_share = ICE_MIRROR * ice_in(coat) * saturate(baked.to_pit);

    let to_side = select(Edge(), field_edge(point, footprint), WITH_SKY);
    if !WITH_BUMPS {
        // Only the sky lies beyond the plain's edge, so no neighbour need be shaded.
        return Sample(light, presence(hit.distance) / max(closeness_of(to_side), 1.0), NO_EDGE, mirror_share);
    }
    let flat_edge = pack_edge(nearer_edge(to_side, lip_edge(baked.to_pit, blur)));
    let edge = nearer_packed(flat_edge, f32(i32(hit.details & 255u)));
    let is_ground = hit.distance > 0.0;
    return Sample(light, select(0.0, presence(hit.distance), is_ground), select(NO_EDGE, edge, is_ground), mirror_share);
}

// At a pixel's centre. Its light is encoded, and has the sky mixed in.
fn shade_center(pixel: vec2f) -> Sample {
    let ray = eye_ray(pixel);
    var hit = Hit(-ray.origin.z / ray.direction.z, 0u);
    if WITH_BUMPS {
        hit = hit_at(pixel);
    }
    var sample = ground_sample(pixel, ray, hit);
    if WITH_SCENERY && hit.distance < 0.0 {
        sample = scenery_sample(ray, hit);
    }
    sample.light = encode(hazed(sample.light, abs(hit.distance)));
    if WITH_SKY {
        // Where no sky shows, every pixel looks at the same texel, which a processor's cache then holds.
        let sky = rough_sky_color(select(ray.direction, vec3f(0.0, 1.0, 0.0), sample.presence == 1.0));
        sample.light = mix(sky, sample.light, sample.presence);
    }
    return sample;
}

@fragment
fn shade_plain(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    let sample = shade_center(picture.pixel.xy);
    return stored(sample.light, sample.mirror_share);
}

// The neighbour is shaded in a loop's second round, which software drivers do skip, unlike a branch.
@fragment
fn shade_smoothly(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    var pixel = picture.pixel.xy;
    var color = vec3f(0.0);
    var mirror_share = 0.0;
    var rest = 1.0;
    loop {
        let sample = shade_center(pixel);
        let share = select(rest, max(own_share(sample.packed_edge), 1e-3), rest == 1.0);
        color += sample.light * share;
        mirror_share += sample.mirror_share * share;
        rest -= share;
        pixel = clamp(pixel + toward_neighbor(sample.packed_edge), vec2f(0.5), vec2f(frame.last_column, frame.last_row));
        if !(rest > 0.0) {
            break;
        }
    }
    return stored(color, mirror_share);
}

@fragment
fn shade_sky(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    return stored(sky_color(eye_ray(picture.pixel.xy).direction), 0.0);
}
