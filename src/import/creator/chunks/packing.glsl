// A number from 0 to 1 as four digits in base 255, the largest first.
vec4 packDepthToRGBA(float depth) {
    vec4 digits = fract(depth * pow(vec4(255.0), vec4(0.0, 1.0, 2.0, 3.0)));
    return digits - vec4(digits.yzw, 0.0) / 255.0;
}

float unpackRGBAToDepth(vec4 digits) {
    return digits.x + (digits.y + (digits.z + digits.w / 255.0) / 255.0) / 255.0;
}
