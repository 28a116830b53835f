//! A mountain lake at sunset, ray-marched. Only the size of the incoming picture matters.

// The lake is the plane y = 0, and the eye looks along z.
const EYE = vec3f(0.0, 0.09, 0.0);
const HORIZON = 0.6;
const SUN = normalize(vec3f(0.33, 0.105, 1.0));
// From further round than the sun, which would leave every slope in view unlit.
const KEY_LIGHT = normalize(vec3f(1.0, 0.3, 0.25));
const FAR = 30.0;
const SUMMIT = 4.2;
const RAYS_A_SIDE = 3;

@group(1) @binding(0) var exposed: texture_2d<f32>;

fn octave_up(position: vec2f) -> vec2f {
    return mat2x2f(1.62, 1.21, -1.21, 1.62) * position + 7.3;
}

fn fractal(position: vec2f, octaves: i32, seed: u32) -> f32 {
    var at = position;
    var sum = 0.0;
    var weight = 0.5;
    for (var octave = 0; octave < octaves; octave++) {
        sum += weight * smooth_noise(at, seed);
        at = octave_up(at);
        weight *= 0.53;
    }
    return sum;
}

fn peak(position: vec2f, centre: vec2f, height: f32, slope: f32) -> f32 {
    return height - slope * distance(position, centre);
}

fn ground(position: vec2f, octaves: i32) -> f32 {
    var massif = peak(position, vec2f(-2.2, 12.5), 3.3, 0.8);
    massif = max(massif, peak(position, vec2f(-5.6, 11.0), 2.5, 0.62));
    massif = max(massif, peak(position, vec2f(1.0, 16.0), 2.6, 0.66));
    massif = max(massif, peak(position, vec2f(10.0, 15.5), 2.2, 0.55));
    massif = max(massif, peak(position, vec2f(6.0, 25.0), 1.9, 0.25));
    massif = max(massif, peak(position, vec2f(-3.5, 8.5), 0.62, 0.2));
    var at = position * 0.75;
    var crags = 0.0;
    var weight = 0.5;
    for (var octave = 0; octave < octaves; octave++) {
        crags += weight * (0.6 - abs(2.0 * smooth_noise(at, 5u) - 1.0));
        at = octave_up(at);
        weight *= 0.48;
    }
    return massif + crags * clamp(0.3 + 0.5 * massif, 0.15, 1.0);
}

// How far a ray goes until it meets the ground, or FAR.
fn march(start: vec3f, ray: vec3f, nearest: f32) -> f32 {
    var reach = nearest;
    for (var count = 0; count < 120; count++) {
        let at = start + reach * ray;
        if at.y > SUMMIT || reach > FAR {
            return FAR;
        }
        let gap = at.y - ground(at.xz, 6);
        if gap < 0.0006 * reach {
            break;
        }
        reach += 0.55 * gap;
    }
    return reach;
}

fn sun_glow(ray: vec3f, tightness: f32) -> f32 {
    return exp(-tightness * distance(ray, SUN));
}

fn air(ray: vec3f) -> vec3f {
    let low = mix(vec3f(0.85, 0.36, 0.3), vec3f(1.7, 0.66, 0.16), sun_glow(ray, 1.8));
    let middle = mix(low, vec3f(0.3, 0.3, 0.52), smoothstep(0.0, 0.3, ray.y));
    let high = mix(middle, vec3f(0.04, 0.15, 0.42), smoothstep(0.16, 0.48, ray.y));
    return high + vec3f(2.2, 1.0, 0.25) * sun_glow(ray, 11.0);
}

fn sky(ray: vec3f) -> vec3f {
    let disc = 1.0 - smoothstep(0.013, 0.019, distance(ray, SUN));
    let at = ray.xz / (ray.y + 0.09) * vec2f(1.5, 2.0);
    let density = fractal(at, 7, 23u);
    let facing = saturate(0.45 + 6.0 * (density - fractal(at + vec2f(0.06, 0.16), 7, 23u)));
    let lit = mix(vec3f(1.0, 0.36, 0.3), vec3f(2.6, 1.1, 0.3), sun_glow(ray, 3.0));
    let cloud = mix(vec3f(0.2, 0.14, 0.27), lit, facing);
    let cover = smoothstep(0.5, 0.7, density) * smoothstep(0.07, 0.22, ray.y);
    return mix(air(ray) + disc * vec3f(9.0, 7.0, 4.0), cloud, 0.9 * cover);
}

fn mountain(at: vec3f) -> vec3f {
    const STEP = 0.006;
    let height = ground(at.xz, 9);
    let beside = vec2f(ground(at.xz + vec2f(STEP, 0.0), 9), ground(at.xz + vec2f(0.0, STEP), 9));
    let normal = normalize(vec3f(height - beside.x, STEP, height - beside.y));
    let mottle = fractal(at.xz * 7.0, 4, 2u);
    let rock = vec3f(0.2, 0.16, 0.14) * (0.4 + 1.2 * mottle);
    let forest = vec3f(0.05, 0.11, 0.035) * (0.2 + 1.6 * smooth_noise(at.xz * 45.0, 3u));
    let snow = smoothstep(2.75, 2.95, at.y * 0.6 + 2.2 * normal.y + 0.6 * mottle);
    let bare = mix(forest, rock, smoothstep(0.9, 1.3, at.y + mottle));
    let surface = mix(bare, vec3f(0.85), snow * smoothstep(0.9, 1.3, at.y));
    let unshaded = f32(march(at + vec3f(0.0, 0.04, 0.0), KEY_LIGHT, 0.05) >= FAR);
    let direct = vec3f(4.6, 1.6, 0.5) * saturate(dot(normal, KEY_LIGHT)) * unshaded;
    return surface * (direct + vec3f(0.17, 0.25, 0.48) * (0.4 + 0.8 * normal.y));
}

fn distant(start: vec3f, ray: vec3f) -> vec3f {
    let reach = march(start, ray, 0.0);
    if reach >= FAR {
        return sky(ray);
    }
    let at = start + reach * ray;
    let mist = exp(-3.5 * at.y) * fractal(at.xy * vec2f(0.7, 5.0), 4, 8u);
    let haze = mix(vec3f(0.14, 0.19, 0.36), vec3f(1.7, 0.65, 0.22), sun_glow(ray, 6.5));
    return mix(haze * (1.0 + mist), mountain(at), exp(-reach * (0.001 * reach + 0.012 + 0.09 * mist)));
}

// A flat row of firs on a spit that runs out at x = `tip`. Gives cover, and how much light it catches.
fn firs(at: vec2f, tip: f32, size: f32, seed: u32) -> vec2f {
    let spacing = 0.13 * size;
    let inland = (at.x - tip) * sign(tip);
    let bank = min(0.12 * inland, 0.1 * size) * (0.4 + fractal(at * 14.0 / size, 4, seed));
    var found = select(vec2f(0.0), vec2f(1.0, fractal(at * 70.0 / size, 3, seed)), at.y < bank);
    for (var neighbour = -3; neighbour <= 3; neighbour++) {
        let tree = i32(floor(at.x / spacing)) + neighbour;
        let luck = random3(vec2i(tree, 0), seed);
        let trunk = (f32(tree) + luck.x) * spacing;
        let growth = saturate((trunk - tip) * sign(tip) / size - 0.12);
        let height = size * sqrt(growth) * (0.4 + 0.6 * luck.y * luck.y);
        let across = at.x - trunk;
        let below_top = height - at.y;
        let drooped = at.y + 0.6 * abs(across);
        let boughs = smooth_noise(vec2f(across * 30.0, drooped * 48.0 + luck.z * 99.0) / size, seed);
        let needles = smooth_noise(at * 170.0 / size, seed);
        let width = below_top * (0.04 + 0.19 * boughs + 0.08 * needles);
        if abs(across) < width && at.y > 0.02 * size {
            found = vec2f(1.0, saturate(0.4 - 0.6 * across / width * sign(tip)) * needles * (0.4 + luck.z));
        }
    }
    return found;
}

fn add_firs(behind: vec3f, start: vec3f, ray: vec3f, depth: f32, tip: f32, size: f32) -> vec3f {
    let at = start + ray * (depth - start.z) / ray.z;
    if start.z > depth || at.y < 0.0 {
        return behind;
    }
    let found = firs(at.xy, tip, size, u32(depth * 10.0));
    let green = mix(vec3f(0.003, 0.01, 0.01), vec3f(0.07, 0.085, 0.018), found.y * found.y);
    let haze = mix(vec3f(0.08, 0.15, 0.24), vec3f(1.2, 0.45, 0.14), sun_glow(ray, 7.0));
    return mix(behind, mix(haze, green, exp(-0.011 * depth * depth)), found.x);
}

fn add_shores(behind: vec3f, start: vec3f, ray: vec3f) -> vec3f {
    var color = add_firs(behind, start, ray, 5.2, -0.01, 0.2);
    color = add_firs(color, start, ray, 4.4, 1.5, 0.3);
    color = add_firs(color, start, ray, 3.4, -0.65, 0.32);
    return add_firs(color, start, ray, 1.7, -0.5, 0.55);
}

fn view(ray: vec3f) -> vec3f {
    let to_water = EYE.y / max(-ray.y, 1e-5);
    let on_lake = to_water < 6.5;
    var start = EYE;
    var onward = ray;
    var share = vec3f(1.0);
    if on_lake {
        start += to_water * ray;
        let at = start.xz * vec2f(22.0, 60.0);
        let ripple = vec2f(fractal(at, 3, 1u), fractal(at, 3, 4u)) - 0.45;
        let breeze = 0.02 + 0.06 * smoothstep(0.4, 0.8, smooth_noise(start.xz * vec2f(1.0, 5.0), 6u));
        onward = reflect(ray, normalize(vec3f(ripple.x * breeze, 1.0, ripple.y * breeze)));
        onward.y = abs(onward.y);
        share = mix(vec3f(0.2, 0.34, 0.38), vec3f(0.85), pow(1.0 + ray.y, 5.0));
    }
    var color = distant(start, onward);
    if on_lake {
        color = add_shores(color, start, onward) * share + (1.0 - share) * vec3f(0.002, 0.018, 0.028);
    }
    return add_shores(color, EYE, ray);
}

/// One ray for each pixel in each round, since a software adapter limits the loops of a single pass.
/// @pass exposed @repeat 9
fn expose(p: Pixel) -> vec4f {
    let within = (vec2f(vec2i(fx.round % RAYS_A_SIDE, fx.round / RAYS_A_SIDE)) + 0.5) / RAYS_A_SIDE - 0.5;
    let film = (p.xy + within - fx.size * vec2f(0.5, HORIZON)) / fx.size.x * vec2f(1.1, -1.1);
    let developed = pow(1.0 - exp(-1.35 * view(normalize(vec3f(film, 1.0)))), vec3f(1.0 / 2.2));
    return vec4f(mix(texel(exposed, p.texel).rgb, developed, 1.0 / f32(fx.round + 1)), 1.0);
}

fn effect(p: Pixel) -> vec4f {
    let color = texel(exposed, p.texel).rgb;
    let contrasted = mix(color, smoothstep(vec3f(0.0), vec3f(1.0), color), 0.3);
    return vec4f(contrasted + 0.012 * (random(p.texel, 0u) - 0.5), 1.0);
}
