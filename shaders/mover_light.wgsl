// The shade and the pits of moving bumps, from the formula, made to match what is baked for plain ones.

const SHADOW_STEPS = 10.0;

// Walks toward the sun through a hill, and keeps how deep in it the beam runs for how far it has come.
// `start` is in radii from the hill's centre, and in units above its base. The beam climbs `climb` in a radius.
fn marched_shadow(start: vec3f, peak: f32, climb: f32) -> f32 {
    let sunward = normalize(frame.to_sun.xy);
    let to_middle = -dot(start.xy, sunward);
    let first = max(to_middle - 1.0, 0.0);
    var deepest = 0.0;
    for (var step = 1.0; step <= SHADOW_STEPS; step += 1.0) {
        let gone = mix(first, max(to_middle, first), step / SHADOW_STEPS);
        let at = start.xy + sunward * gone;
        let closeness = max(1.0 - dot(at, at), 0.0);
        deepest = max(deepest, (peak * closeness * closeness - start.z - climb * gone) / (4.0 + 1.6 * PENUMBRA * climb * gone));
    }
    return ease(0.0, 1.0, deepest);
}

// place: its centre, radius and height. form: the height of the ground that it stands on, and the depth of its crease.
@fragment
fn moving_hill(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, true);
    let radius = decal.place.z;
    let peak = decal.place.w;
    let offset = spot.offset * (1.0 / radius);
    let closeness = max(1.0 - dot(offset, offset), 0.0);
    let lift = peak * closeness * closeness;

    // In radii, along the sunbeam through the spot, the hill's outline is peak·(most − u²)².
    let away = -normalize(frame.to_sun.xy);
    let behind = dot(offset, away);
    let aside = dot(offset, vec2f(-away.y, away.x));
    let most = max(1.0 - aside * aside, 1e-3);
    let descent = radius * frame.to_sun.z / length(frame.to_sun.xy);
    // The beam grazes it where 4·peak·u·(most − u²) = descent. Two rounds come near enough to that root.
    let steepest = sqrt(most * (1.0 / 3.0));
    let rough = min(descent / (4.0 * peak * most + 1e-3), steepest);
    let crest = min(descent / (4.0 * peak * (most - rough * rough) + 1e-3), steepest);
    let past_crest = max(behind - crest, 0.0);
    let shadow_top = peak * (most - crest * crest) * (most - crest * crest) - descent * past_crest;
    // Ground below the hill's base counts as level with it, which keeps the shadow within its polygon.
    let depth = shadow_top - max(lift, spot.point.z - decal.form.x);
    var shadow = saturate(depth / (4.0 + PENUMBRA * radius * past_crest)) * ramp(0.0, 0.1, past_crest);
    if EFFECTS {
        shadow = marched_shadow(vec3f(offset, max(lift, spot.point.z - decal.form.x)), peak, descent);
    }

    let near_foot = ease(CREASE_REACH, -2.0 * CREASE_REACH, length(spot.offset) - radius);
    let sunk = decal.form.y * max(1.0 - 2.0 * closeness, 0.0) * near_foot;
    return stored_light(MoverLight(shadow, 0.75 * sunk / (sunk + 35.0), 0.0, lift * (1.0 / LIFT_RANGE)));
}

// place: its centre and radius, and the radius of its lip on level ground.
@fragment
fn moving_hole(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let from_center = length(spot.offset);
    // Where other ground lifts it, the pit ends at the height of the plain, as a baked one does.
    let to_lip = max(from_center - decal.place.w, to_contour(spot.point.z - 0.2, spot.normal));
    let over_deadly = spot.point.z - DEADLY_HEIGHT;
    let to_deadly = max(max(to_contour(over_deadly, spot.normal), over_deadly), from_center - decal.place.z);
    return stored_light(MoverLight(0.0, 0.0, 0.5 - min(to_lip, to_deadly) * (0.5 / PIT_RANGE), 0.0));
}
