"""flow-fire with painted textures, as an OpenGL shader whose frames OpenCV saves."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import moderngl
import numpy as np

import peer
from pictures import FIRE_FRAMES, FIRE_SIDE

VERTEX = """#version 330
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}"""

# With the built-in's defaults. Textures and the result are in OpenCV's order, blue first.
FRAGMENT = """#version 330
uniform sampler2D picture, mask, distort, wave;
uniform float time;
in vec2 uv;
out vec4 result;
void main() {
    vec2 scroll = vec2(0.0, time);
    vec2 bent = uv + 0.3 * texture(distort, uv + scroll).bg;
    vec3 front = texture(wave, bent * vec2(2.0, 0.9) + scroll).rgb * vec3(20, 112, 255);
    vec3 back = texture(wave, bent * vec2(1.6, 0.75) + scroll).rgb * vec3(15, 102, 255);
    vec3 gleam = pow(abs(2.0 * fract(uv.x - time + 0.5) - 1.0), 10.0) * vec3(153, 217, 255);
    vec3 painted = texture(mask, uv).bgr / 255.0;
    result = vec4(texture(picture, uv).rgb + painted.r * gleam + painted.g * front + 2.0 * painted.b * back, 1.0);
}"""


def frames(inputs: Path) -> Iterator[tuple[int, bytes]]:
    context = moderngl.create_context(standalone=True, backend="egl")  # type: ignore[arg-type]
    program = context.program(vertex_shader=VERTEX, fragment_shader=FRAGMENT)
    for unit, name in enumerate(["picture", "mask", "distort", "wave"]):
        image = np.asarray(cv2.imread(str(inputs / f"{name}.png")))
        texture = context.texture(
            (image.shape[1], image.shape[0]), 4, cv2.cvtColor(image, cv2.COLOR_BGR2BGRA)
        )
        texture.repeat_x = texture.repeat_y = name in ("distort", "wave")
        texture.use(unit)
        program[name] = unit
    target = context.simple_framebuffer((FIRE_SIDE, FIRE_SIDE))
    target.use()
    triangle = context.vertex_array(program, [])
    for index in range(FIRE_FRAMES):
        program["time"] = index / FIRE_FRAMES
        triangle.render(vertices=3)
        yield index, target.read(components=4)


def main() -> None:
    _, inputs, outputs = peer.arguments()
    cv2.setNumThreads(1)

    def save(frame: tuple[int, bytes]) -> None:
        pixels = np.frombuffer(frame[1], np.uint8).reshape(FIRE_SIDE, FIRE_SIDE, 4)
        cv2.imwrite(str(outputs / f"picture_{frame[0]:04}.png"), cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR))

    peer.report(f"+ opencv {cv2.__version__}", lambda: peer.on_all_cores(save, frames(inputs)))


if __name__ == "__main__":
    main()
