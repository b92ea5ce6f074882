// The last step: small polygons that each trace one shape, hidden by the ground's distances.
// They are blended from back to front, with premultiplied alpha.

alias Shape = Picture;

@vertex
fn shape_corner(
    @location(0) corner: vec2f,
    @location(1) place: vec4f,
    @location(2) form: vec4f,
    @location(3) color: vec4f,
    @location(4) style: vec4f,
) -> Shape {
    return picture_at(corner, mat4x4f(place, form, color, style));
}

struct Sight {
    ray: Ray,
    ground_distance: f32,
    // The size of a pixel one unit away.
    pixel_angle: f32,
}

fn sight_through(shape: Shape) -> Sight {
    frame = frame_of(shape);
    let ground_pixel = shape.pixel.xy * vec2f(frame.scale_x, frame.scale_y);
    let distance = abs(hit_at(ground_pixel).distance);
    let pixel_angle = length(frame.per_row) * frame.scale_y;
    return Sight(eye_ray(ground_pixel), select(distance, FAR_AWAY, distance == 0.0), pixel_angle);
}

fn blended(light: vec3f, distance: f32, opacity: f32) -> vec4f {
    return vec4f(min(encode(hazed(light, distance)), vec3f(1.0)), 1.0) * (opacity * presence(distance));
}

// A tapered rod with round ends. place, form: each end and its radius.
// style: softness from 0 (solid) to 1 (a mist), glow from 0 (lit) to 1, and its opacity behind the ground.
@fragment
fn rod(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let direction = sight.ray.direction;
    let start = shape.place.xyz - frame.eye;
    let axis = shape.form.xyz - shape.place.xyz;
    let seen_start = start - direction * dot(start, direction);
    let seen_axis = axis - direction * dot(axis, direction);
    let share = saturate(-dot(seen_start, seen_axis) / (dot(seen_axis, seen_axis) + 1e-6));
    let offset = -(seen_start + seen_axis * share);
    let distance = max(dot(start + axis * share, direction), 0.01);
    let radius = mix(shape.place.w, shape.form.w, share);

    let pixel = distance * sight.pixel_angle;
    let solid = saturate((radius - length(offset)) / pixel + 0.5) * saturate(2.0 * radius / pixel);
    let bulge_squared = max(1.0 - dot(offset, offset) / (radius * radius + 1e-6), 0.0);
    let cover = solid * mix(1.0, bulge_squared * bulge_squared, shape.style.x);
    let bulge = sqrt(bulge_squared);
    let normal = normalize(offset / (radius + 1e-3) - direction * bulge);
    let gleam = pow(saturate(dot(reflect(direction, normal), frame.to_sun)), 24.0);
    let lit = shape.color.rgb * illumination(normal, 1.0, 1.0) + frame.sunlight * (0.5 * gleam);

    let in_front = (sight.ground_distance - distance + radius * bulge) / (pixel + radius * shape.style.x);
    let opacity = shape.color.a * cover * mix(shape.style.z, 1.0, saturate(in_front));
    return blended(mix(lit, shape.color.rgb, shape.style.y), distance, opacity);
}

// A chequered cloth that faces along the course. place: its centre; form: half its size in x and z, and its squares.
@fragment
fn banner(shape: Shape) -> @location(0) vec4f {
    let sight = sight_through(shape);
    let distance = (shape.place.y - frame.eye.y) / sight.ray.direction.y;
    let place = (along(sight.ray, distance) - shape.place.xyz).xz;
    let blur = vec2f(abs(distance) * sight.pixel_angle);
    let cover = saturate((shape.form.xy - abs(place)) / blur + 0.5);
    let waves = square_waves(place + shape.form.xy, blur, shape.form.z);
    let folds = 0.85 + 0.15 * sin(place.x * 0.03);
    let is_seen = distance > 0.0 && distance < sight.ground_distance;
    let light = PAINT * (0.51 + 0.49 * waves.x * waves.y) * folds;
    return select(vec4f(0.0), blended(light, distance, cover.x * cover.y), is_seen);
}
