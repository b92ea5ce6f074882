// A glass marble with a swirl that turns with its true spin, its image and its shadow.
// For all, place is the centre and the radius, and color.a the opacity.

const GLASS_INDEX = 1.35;
// Common glass would have the ground at its focus, and show one blurred spot of it.
const LENS_INDEX = 1.9;
const BRIGHTNESS = vec3f(0.3, 0.55, 0.15);
const REFLECTION_REACH = 900.0;

fn rotated_back(point: vec3f, turn: vec4f) -> vec3f {
    return point + 2.0 * cross(turn.xyz, cross(turn.xyz, point) - turn.w * point);
}

// The ground as glass shows it: small and bent, so its squares, its light and its pits are enough.
fn glimpse_of_ground(point: vec3f, normal: vec3f, blur: f32) -> vec3f {
    let baked = baked_at(point.xy);
    let color = mix(checker(point.xy, vec2f(blur)), PAINT, saturate(baked.into_paint));
    let light = color * illumination(normal, baked.sun, baked.openness);
    return mix(uniforms.material.pool_light, light, saturate(baked.to_pit / blur + 0.5));
}

// What a ray from the glass meets. Without effects that is a level floor; with them it marches the bumps nearby.
fn surroundings(ray: Ray, floor_height: f32) -> vec3f {
    var distance = select(MISS, max(ray.origin.z - floor_height, 0.0) / -ray.direction.z, ray.direction.z < -0.01);
    var normal = vec3f(0.0, 0.0, 1.0);
    if LISTED {
        let nearby = bumps_listed_at(0, array<Bump, MAX_INLINE>());
        distance = march(ray, vec2f(0.0, REFLECTION_REACH), nearby);
        normal = normal_of(surface_at(nearby, along(ray, distance).xy, vec2f(0.0)));
    }
    let point = along(ray, distance);
    let sky = sky_color(ray.direction);
    let is_sky = distance < 0.0 || abs(point.x) > FIELD.x;
    return select(glimpse_of_ground(point, normal, 1.5 + 0.1 * abs(distance)), sky * sky, is_sky);
}

// Through a ball, given as its centre and radius, that a ray enters where it has this normal.
fn refracted(ball: vec4f, direction: vec3f, normal: vec3f) -> Ray {
    let inward = refract(direction, normal, 1.0 / LENS_INDEX);
    let exit = reflect(normal, inward);
    return Ray(ball.xyz + exit * ball.w, 2.0 * dot(direction, inward) * inward - direction);
}

// form: its turn, as a quaternion. style: the floor's height, its opacity behind the ground, its pattern, and its sunlight.
@fragment
fn marble(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let direction = sight.ray.direction;
    let radius = shape.place.w;
    let to_center = shape.place.xyz - frame.eye;
    let center_distance = dot(to_center, direction);
    let offset = (direction * center_distance - to_center) / radius;
    let pixel = center_distance * sight.pixel_angle / radius;
    let cover = saturate((1.0 - length(offset)) / pixel + 0.5);
    let facing = sqrt(max(1.0 - dot(offset, offset), 0.0));
    let normal = normalize(offset - direction * facing);
    let distance = center_distance - radius * facing;
    let sun = shape.style.w;

    // The glass gathers sunlight on its far side, where the ray comes out.
    let inward = refract(direction, normal, 1.0 / GLASS_INDEX);
    let chord = -2.0 * dot(inward, normal);
    let exit = normal + inward * chord;
    let gathered = pow(saturate(0.5 - 0.5 * dot(exit, frame.to_sun)), 3.0);
    let tint = shape.color.rgb;
    let pale = mix(vec3f(1.0), tint, 0.12) * select(1.0, 0.12, min(tint.r, min(tint.g, tint.b)) > 0.55);
    var light = tint * (0.22 + 0.35 * facing + (0.45 + 0.75 * sun) * gathered) + 0.012;
    if EFFECTS {
        let behind = surroundings(refracted(shape.place, direction, normal), shape.style.x);
        // Its own colour must still tell whose it is, on ground of any other, so the view is one of light and dark.
        let contrast = dot(behind, BRIGHTNESS) / dot(frame.even + frame.odd, BRIGHTNESS);
        let through = tint * min(0.06 + 2.4 * contrast * contrast, 1.25) + 0.14 * behind;
        light = through * (0.3 + 0.7 * ramp(0.2, 0.55, facing)) + tint * (0.5 * sun * gathered * gathered);
    }
    let far_ribbons = markings(rotated_back(exit, shape.form), shape.style.z, 0.09 + pixel);
    light = mix(light, mix(tint, pale, 0.4), select(0.45, 0.1, EFFECTS | (shape.style.z > 0.5)) * far_ribbons.x);
    let under = rotated_back(normalize(normal + inward * 0.2 * chord), shape.form);
    let near_ribbons = markings(under, shape.style.z, 0.02 + pixel);
    let lit = illumination(normal, sun, 1.0) + 0.25;
    light = mix(light, pale * lit, 0.92 * near_ribbons.x);
    light = mix(light, tint * tint * 0.12, 0.8 * near_ribbons.y);
    light = with_design(light, under, shape.style.z, 0.02 + pixel, tint, lit);

    let mirrored = Ray(shape.place.xyz + normal * radius, reflect(direction, normal));
    light = mix(light, surroundings(mirrored, shape.style.x), 0.06 + 0.7 * pow(saturate(1.0 - facing), 3.0));
    let toward_sun = dot(mirrored.direction, frame.to_sun);
    light += (0.25 + sun) * (1.6 * ease(0.965, 0.99, toward_sun) + 0.12 * pow(saturate(toward_sun), 6.0));

    // Behind a hill it is still shown, as a ring that is dark outside and bright within.
    let in_front = saturate((sight.ground_distance - distance + 1.0) * 0.5);
    let ring = ease(0.68, 0.68 + 2.0 * pixel, length(offset));
    let outline = mix(tint, vec3f(1.0 - ease(0.86, 0.86 + 2.0 * pixel, length(offset))), ring);
    let opacity = mix(shape.style.y * (0.55 + 0.45 * ring), 1.0, in_front);
    return blended(mix(outline, light, in_front), distance, shape.color.a * cover * opacity);
}

// Its image in ice or in a pool.
@fragment
fn marble_image(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let pixel = shape.pixel.xy * vec2f(frame.scale_x, frame.scale_y);
    let ray = mirrored_ray(pixel);
    let to_center = (shape.place.xyz - ray.origin) / shape.place.w;
    let ahead = dot(to_center, ray.direction);
    let offset = ray.direction * ahead - to_center;
    let normal = normalize(offset - ray.direction * sqrt(max(1.0 - dot(offset, offset), 0.0)));
    let ribbons = markings(rotated_back(normal, shape.form), shape.style.z, 0.1).x;
    let light = mix(shape.color.rgb, vec3f(1.0), 0.6 * ribbons) * (illumination(normal, 1.0, 1.0) + 0.3);
    let cover = ease(1.0, 0.88, length(offset)) * saturate(ahead);
    return blended(light, sight.ground_distance, shape.color.a * cover * source_at(pixel / ground_size()).a);
}

// The sun's shadow near the ground, and a spot straight below that widens and pales with height.
@fragment
fn marble_shadow(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let point = along(sight.ray, sight.ground_distance);
    let to_marble = (shape.place.xyz - point) / shape.place.w;
    let height = max(to_marble.z - 1.0, 0.0);
    let spread = 1.25 + 1.2 * height / (height + 10.0);
    let below = ease(spread, 0.25 * spread, length(to_marble.xy)) * ramp(0.0, 0.7, to_marble.z);

    let sunward = dot(to_marble, frame.to_sun);
    let off_axis = length(to_marble - frame.to_sun * sunward);
    let in_reach = baked_at(point.xy).sun * shape.style.w * ramp(0.0, 0.5, sunward) * ramp(3.6, 2.0, sunward);
    let shaded = ease(1.15, 0.75, off_axis) * in_reach;
    let focused = ease(0.45, 0.05, off_axis) * in_reach;

    let darkness = 1.0 - (1.0 - below * (0.3 + 0.3 / (1.0 + 0.25 * height))) * (1.0 - 0.36 * shaded);
    return vec4f(encode(shape.color.rgb) * (0.4 * focused), darkness) * shape.color.a;
}
