// A ring's hoop on the ground.

// place: the centre, the radius and the patterns' time. form: its opacity, and 1 if it is the next.
@fragment
fn hoop(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let radius = decal.place.z;
    let beyond = beyond_circle(spot, spot.offset, radius);
    let life = decal.form.y;
    let color = 1.15 * sqrt(RING_COLOR);

    // Within the next one, light gathers toward the middle.
    let gathering = wave(beyond.value / min(radius, 150.0) + decal.place.w) * ramp(60.0, 20.0, beyond.blur);
    var coat = painted(vec4f(0.0), color, life * (0.3 + 0.12 * gathering) * below(beyond, 0.0));
    let half_width = mix(0.6, 1.0, life) * HOOP_REACH;
    coat = painted(coat, vec3f(0.0, 0.2, 0.14), between(beyond, -half_width, half_width));
    coat = painted(coat, color, between(beyond, 3.0 - half_width, half_width - 3.0));
    coat = painted(coat, vec3f(1.2), life * between(beyond, -3.5, 3.5));
    return coat * decal.form.x;
}
