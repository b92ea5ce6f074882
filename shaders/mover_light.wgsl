// The shade and the pits of moving bumps, from the formula, made to match what is baked for plain ones.
// For both decals, place is the centre, the radius and the height of the centre: negative for a hole.

// The light map darkens ground that lies under its blurred self, which is about this many times its Laplacian.
const CREASE_DEPTH = 350.0;

fn closeness_at(spot: Spot, bump: vec4f) -> f32 {
    return 1.0 - dot(spot.offset, spot.offset) * (1.0 / (bump.z * bump.z));
}

fn crease_of(spot: Spot, bump: vec4f) -> f32 {
    let laplacian = 8.0 * bump.w * (1.0 - 2.0 * max(closeness_at(spot, bump), 0.0)) / (bump.z * bump.z + 8.0 * CREASE_DEPTH);
    let sunk = max(CREASE_DEPTH * laplacian, 0.0) * ease(CREASE_REACH, -2.0 * CREASE_REACH, length(spot.offset) - bump.z);
    return 0.75 * sunk / (sunk + 35.0);
}

// form: the height of the ground that it stands on.
@fragment
fn moving_hill(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, true);
    let radius = decal.place.z;
    let peak = decal.place.w;
    let closeness = max(closeness_at(spot, decal.place), 0.0);
    let lift = peak * closeness * closeness;

    // In radii, along the sunbeam through the spot, the hill's outline is peak·(most − u²)².
    let away = -normalize(TO_SUN.xy);
    let behind = dot(spot.offset, away) / radius;
    let aside = dot(spot.offset, vec2f(-away.y, away.x)) / radius;
    let most = max(1.0 - aside * aside, 1e-3);
    let descent = radius * TO_SUN.z / length(TO_SUN.xy);
    // The beam grazes it where 4·peak·u·(most − u²) = descent. Two rounds come near enough to that root.
    let steepest = sqrt(most / 3.0);
    let rough = min(descent / (4.0 * peak * most + 1e-3), steepest);
    let crest = min(descent / (4.0 * peak * (most - rough * rough) + 1e-3), steepest);
    let past_crest = max(behind - crest, 0.0);
    let shadow_top = peak * (most - crest * crest) * (most - crest * crest) - descent * past_crest;
    // Ground below the hill's base counts as level with it, which keeps the shadow within its polygon.
    let depth = shadow_top - max(lift, spot.point.z - decal.form.x);
    let shadow = saturate(depth / (4.0 + PENUMBRA * radius * past_crest)) * ramp(0.0, 0.1, past_crest);
    return stored_light(MoverLight(shadow, crease_of(spot, decal.place), 0.0, lift / LIFT_RANGE));
}

// form: the radius of its lip on level ground, and how far it has opened, from 0 for a mere dip to 1.
@fragment
fn moving_hole(decal: Decal) -> @location(0) vec4f {
    let spot = spot_under(decal, false);
    let from_center = length(spot.offset);
    // Where other ground lifts it, the pit ends at the height of the plain, as a baked one does.
    let to_lip = max(from_center - decal.form.x, to_contour(spot.point.z - 0.2, spot.normal));
    let over_deadly = spot.point.z - DEADLY_HEIGHT;
    let to_deadly = max(max(to_contour(over_deadly, spot.normal), over_deadly), from_center - decal.place.z);
    let pit = (0.5 - 0.5 * min(to_lip, to_deadly) / PIT_RANGE) * ramp(0.0, 0.1, decal.form.y);
    return stored_light(MoverLight(0.0, crease_of(spot, decal.place), pit, 0.0));
}
