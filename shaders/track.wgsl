// The faint track of a moving bump. A hole's is dark, within hazard stripes; a hill's is pale, within an unbroken line.

// place: the middle of its sweep, the track's radius, and the bump's depth. color: the lowest and the highest still ground there.
// form: the direction and half the length of its sweep, and its speed along that, from −1 to 1.
@fragment
fn track(decal: Decal) -> @location(0) vec4f {
    const HATCH = vec2f(0.0125, 0.0075);
    const ARROWS_PER_UNIT = 1.0 / 90.0;
    let spot = spot_under(decal, true);
    let is_hole = decal.place.w > 0.0;
    let axis = decal.form.xy;
    let lengthwise = dot(spot.offset, axis);
    let beyond = beyond_circle(spot, spot.offset - axis * min(max(lengthwise, -decal.form.z), decal.form.z), decal.place.z);

    // Arrowheads along the middle point the way that it is going, and flatten as it turns.
    let aside = abs(dot(spot.offset, vec2f(-axis.y, axis.x)));
    let arrows = (lengthwise + 1.4 * decal.form.w * aside) * ARROWS_PER_UNIT;
    let on_rail = below(Measure(aside, beyond.blur), 30.0) * ramp(0.0, 40.0, decal.form.z - abs(lengthwise));
    // A pixel is on the rail or on the border, so one set of stripes serves both.
    let is_on_rail = on_rail > 0.0;
    let phase = select(dot(spot.point.xy, HATCH), arrows, is_on_rail);
    let striped = stripes(Measure(phase, beyond.blur * 0.014), select(0.5, 0.22, is_on_rail));

    let width = select(0.45, 0.65, is_hole) * TRACK_REACH;
    let inside = below(beyond, 0.0);
    let band = inside - below(beyond, -width);
    let line = between(beyond, 2.0 - width, -2.0) * select(0.65, 0.8 * striped, is_hole);
    let bright = max(line, 0.55 * on_rail * striped) + select(0.1 * inside, 0.0, is_hole);
    let dark = (max(0.35 * band, 0.12 * on_rail) + select(0.0, 0.16 * inside, is_hole)) * (1.0 - bright);
    // Hazard stripes stay dimmer than a pit's rim, even on pale rock in full sun.
    let color = select(vec3f(1.15), 0.92 * sqrt(RIM), is_hole) * (1.0 / COAT_RANGE);

    // The bump covers its track as it passes.
    let moved = max(decal.color.x - spot.point.z, spot.point.z - decal.color.y);
    return vec4f(color * bright, bright + dark) * ramp(TRACK_FADE, 0.0, moved);
}
