// Snow, rain, embers and the like: motes that drift through a box that is repeated all over the world.

struct Mote {
    @builtin(position) pixel: vec4f,
    // From −1 to 1 across it.
    @location(0) offset: vec2f,
    // Encoded, with its opacity.
    @location(1) @interpolate(flat, either) color: vec4f,
    // The frame's scale, and its distance.
    @location(2) @interpolate(flat, either) place: vec3f,
}

// Two triangles for each.
@vertex
fn mote_corner(@builtin(vertex_index) index: u32) -> Mote {
    frame = uniforms.frame;
    let weather = uniforms.weather;
    let number = f32(index / 6u);
    let traits = random(vec2f(number, 1.0));
    let swing = sin(TAU * (floor(9.0 + 14.0 * traits.yzx) * frame.cycle + traits));
    let drifted = (random(vec2f(number, 0.0)) + weather.velocity * frame.cycle) * WEATHER_BOX + weather.sway * swing;
    let forward = toward(0.5 * ground_size());
    let middle = frame.eye + 0.45 * WEATHER_BOX * forward;
    let in_box = fract((drifted - middle) / WEATHER_BOX) * 2.0 - 1.0;
    let way = middle + 0.5 * WEATHER_BOX * in_box - frame.eye;

    let ahead = dot(way, forward);
    let radius = weather.radius * (0.6 + 0.8 * traits.x) / (max(ahead, 1.0) * length(frame.per_row));
    let least_radius = 1.2 * frame.scale_y;
    let center = pixel_toward(way);
    let streak = pixel_toward(way + weather.velocity * weather.streak) - center + vec2f(0.0, 1e-3);
    let axis = normalize(streak);
    let offset = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) * 2.0 - 1.0;
    let pixel = center + (axis * offset.y + vec2f(-axis.y, axis.x) * offset.x) * max(radius, least_radius) + streak * offset.y;

    // It is gone near the eye, where it would hide the way, and before it wraps round the box.
    let inside = ramp(1.0, 0.8, max(abs(in_box.x), max(abs(in_box.y), abs(in_box.z)))) * ramp(110.0, 240.0, ahead);
    let opacity = weather.opacity * inside * min(radius / least_radius, 1.0) * (1.0 - weather.twinkle * saturate(0.4 + swing.x));
    let corner = select(vec2f(2.0), (pixel / ground_size() * 2.0 - 1.0) * vec2f(1.0, -1.0), opacity > 0.0);
    return Mote(vec4f(corner, 0.0, 1.0), offset, vec4f(encode(weather.color), opacity), vec3f(frame.scale_x, frame.scale_y, length(way)));
}

@fragment
fn mote(mote: Mote) -> @location(0) vec4f {
    let ground = abs(hit_at(mote.pixel.xy * mote.place.xy).distance);
    let is_seen = (ground == 0.0) | (ground > mote.place.z);
    let cover = saturate(1.0 - dot(mote.offset, mote.offset));
    return vec4f(mote.color.rgb, 1.0) * select(0.0, mote.color.a * cover * cover, is_seen);
}
