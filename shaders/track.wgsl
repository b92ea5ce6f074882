// The faint track of a moving bump. A hole's is dark, within hazard stripes; a hill's is pale, within an unbroken line.

// place: the middle of its sweep, its radius and its depth. color: the lowest and the highest still ground there.
// form: the direction and half the length of its sweep, and its speed along that, from −1 to 1.
@fragment
fn track(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, true);
    let axis = decal.form.xy;
    let side = vec2f(-axis.y, axis.x);
    let half_length = decal.form.z;
    let lengthwise = dot(spot.offset, axis);
    let from_line = spot.offset - axis * clamp(lengthwise, -half_length, half_length);
    let beyond = beyond_circle(spot, from_line, decal.place.z);
    let is_hole = decal.place.w > 0.0;
    let bright = select(vec3f(1.15), sqrt(RIM), is_hole);

    var coat = painted(vec4f(0.0), select(WHITE, INK, is_hole), 0.17 * below(beyond, 0.0));
    const HATCH = vec2f(0.0125, 0.0075);
    let hatching = stripes(measure(spot, dot(spot.point.xy, HATCH), HATCH), 0.5);
    let half_width = select(0.5, 0.9, is_hole) * BORDER_REACH;
    coat = painted(coat, INK, 0.45 * between(beyond, -half_width, half_width));
    let line = between(beyond, 3.0 - half_width, half_width - 3.0);
    coat = painted(coat, bright, 0.75 * line * select(1.0, hatching, is_hole));

    // Arrowheads along the middle point the way that it is going, and flatten as it turns.
    let aside = dot(spot.offset, side);
    let sweep_back = clamp(3.0 * decal.form.w, -1.0, 1.0);
    let gradient = (axis + side * (sign(aside) * sweep_back)) / 90.0;
    let arrows = measure(spot, (lengthwise + sweep_back * abs(aside)) / 90.0, gradient);
    let half_rail = min(0.25 * decal.place.z, 38.0);
    let on_rail = between(measure(spot, aside, side), -half_rail, half_rail) * ramp(0.0, 40.0, half_length + min(half_length, half_rail) - abs(lengthwise));
    coat = painted(coat, INK, 0.3 * on_rail * stripes(arrows, 0.32));
    coat = painted(coat, bright, 0.65 * on_rail * stripes(arrows, 0.2));

    // The bump covers its track as it passes.
    let moved = max(decal.color.x - spot.point.z, spot.point.z - decal.color.y);
    return coat * ramp(TRACK_FADE, 0.0, moved);
}
