// What is done to the shaded ground as a whole: mirror images, bloom and the mapping of its tones.

// The shaded ground as `stored` leaves it, or a step of the bloom.
@group(2) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(1) var bloom: texture_2d<f32>;
// Premultiplied by how sure each image is.
@group(2) @binding(2) var mirrors: texture_2d<f32>;

const MIRROR_STEPS = 24;
// Each step is this many times as far as the last, until one ends behind something.
const MIRROR_GROWTH = 1.2;
const MIRROR_REACH = 1500.0;

struct Fill {
    @builtin(position) pixel: vec4f,
    // From 0 to 1 across the picture, and the size of a texel of the source in the same measure.
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) texel: vec2f,
}

@vertex
fn fill_corner(@builtin(vertex_index) index: u32) -> Fill {
    let corner = covering_corner(index);
    return Fill(vec4f(corner, 0.0, 1.0), corner * vec2f(0.5, -0.5) + 0.5, 1.0 / vec2f(textureDimensions(source)));
}

fn source_at(place: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, place, 0.0);
}

fn four_around(fill: Fill) -> mat4x3f {
    let across = vec2f(fill.texel.x, -fill.texel.y);
    return mat4x3f(
        source_at(fill.place + fill.texel).rgb, source_at(fill.place - fill.texel).rgb,
        source_at(fill.place + across).rgb, source_at(fill.place - across).rgb,
    );
}

fn excess(color: vec3f) -> vec3f {
    return color * ramp(0.85 / HEADROOM, 1.4 / HEADROOM, max(color.r, max(color.g, color.b)));
}

// Keeps what is brighter than white paint, at a quarter of the size.
@fragment
fn bloom_source(fill: Fill) -> @location(0) vec4f {
    let colors = four_around(fill);
    return vec4f(0.25 * (excess(colors[0]) + excess(colors[1]) + excess(colors[2]) + excess(colors[3])), 1.0);
}

// On the way back up, its alpha mixes it with the sharper step.
@fragment
fn blur(fill: Fill) -> @location(0) vec4f {
    return vec4f(four_around(fill) * vec4f(0.25), 0.62);
}

fn ground_size() -> vec2f {
    return vec2f(frame.last_column, frame.last_row) + 0.5;
}

// The pixel of the ground's picture that shows what lies this way from the eye.
fn pixel_toward(way: vec3f) -> vec2f {
    let middle = 0.5 * ground_size();
    let on_picture = way / max(dot(way, toward(middle)), 1e-3);
    let across = dot(on_picture, frame.per_column) / dot(frame.per_column, frame.per_column);
    return middle + vec2f(across, dot(on_picture, frame.per_row) / dot(frame.per_row, frame.per_row));
}

// Follows a ray over the distances that the march left, and gives the colour that it meets and how sure that is.
fn mirror_image(ray: Ray, is_wanted: bool) -> vec4f {
    var before = 0.0;
    var behind = FAR_AWAY;
    var found = vec3f(0.0);
    for (var step = 0; step < MIRROR_STEPS; step++) {
        let is_bracketed = behind < FAR_AWAY;
        let distance = select(before * MIRROR_GROWTH + 14.0, 0.5 * (before + behind), is_bracketed);
        let way = along(ray, distance) - frame.eye;
        let pixel = pixel_toward(way);
        let margin = min(pixel, ground_size() - pixel) / ground_size();
        let seen = abs(hit_at(clamp(pixel, vec2f(0.0), ground_size() - 1.0)).distance);
        let depth = length(way) - seen;
        if (seen > 0.0) & (depth > 0.002 * seen + 0.5) & (depth < 1.2 * (distance - before) + 40.0) {
            behind = distance;
            found = vec3f(pixel, ramp(0.0, 0.06, margin.y) * ramp(MIRROR_REACH, 0.6 * MIRROR_REACH, distance));
        } else {
            before = distance;
        }
        if !is_wanted | (behind - before < 0.03 * before + 4.0) | (before > MIRROR_REACH) | (margin.y < 0.0) {
            break;
        }
    }
    return vec4f(source_at(found.xy / ground_size()).rgb, found.z);
}

// The ray that a pixel's ice or pool sends on.
fn mirrored_ray(pixel: vec2f) -> Ray {
    let ray = eye_ray(pixel);
    let hit = hit_at(pixel);
    let point = along(ray, hit.distance);
    let slope = select(vec2f(0.0), ripples(point.xy, hit.distance), point.z < frame.pool_height + 1.0);
    return Ray(point, reflect(ray.direction, unit(normal_at(hit) + vec3f(0.25 * slope, 0.0))));
}

fn mirrors_size() -> vec2f {
    return vec2f(max(vec2i(0.5 * ground_size()), vec2i(2)) | vec2i(1));
}

@fragment
fn mirror(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    let pixel = floor(picture.pixel.xy * ground_size() / mirrors_size()) + 0.5;
    let is_mirror = source_at(pixel / ground_size()).a > 0.01;
    let image = mirror_image(mirrored_ray(pixel), is_mirror);
    return vec4f(image.rgb, 1.0) * select(0.0, image.a, is_mirror);
}

// Leaves the middle tones nearly alone, and lets the brightest pale toward white, as film does.
fn tone_mapped(color: vec3f) -> vec3f {
    const KNEE = 0.78;
    let over = max(color - KNEE, vec3f(0.0));
    let spill = 0.16 * max(max(color.r, max(color.g, color.b)) - 1.0, 0.0);
    let bent = color - over + (1.0 - KNEE) * over / (0.75 * (1.0 - KNEE) + over) + spill;
    return mix(bent, bent * bent * (3.0 - 2.0 * bent), 0.2);
}

@fragment
fn compose(picture: Picture) -> @location(0) vec4f {
    read_region(picture);
    let pixel = picture.pixel.xy * vec2f(frame.scale_x, frame.scale_y);
    let place = pixel / ground_size();
    var ground = source_at(place);
    if WITH_MIRRORS {
        let image = textureSampleLevel(mirrors, bilinear, place, 0.0) * min(1.4 * ground.a, 0.8);
        ground = ground * (1.0 - image.a) + image;
    }
    let glow = textureSampleLevel(bloom, bilinear, place, 0.0).rgb;
    let light = ground.rgb * ground.rgb + 0.3 * glow + 0.7 * glow * glow;
    let offset = place - 0.5;
    let color = tone_mapped(HEADROOM * sqrt(light * (1.06 - 0.55 * dot(offset, offset))));
    return vec4f(color + (random(picture.pixel.xy).x - 0.5) * (1.5 / 255.0), 1.0);
}

// Whether the tiles that a pipeline composes may hold ice or a pool that mirrors.
override WITH_MIRRORS: bool = false;
