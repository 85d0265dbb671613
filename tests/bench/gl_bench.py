"""The OpenGL renderer beside SDL2's: processor time for a frame of 16x16 sprites, on Mesa.

With GALLIUM_NOOP, Mesa does all but draw. That is the cost which is left where there is a GPU.
"""

import os
import subprocess

from harness import program


def main() -> None:
    gl_bench = program("gl_bench")
    unseen = {**os.environ, "SDL_VIDEODRIVER": "offscreen", "LIBGL_ALWAYS_SOFTWARE": "1"}
    subprocess.run((gl_bench, "submit"), env={**unseen, "GALLIUM_NOOP": "1"}, check=True)
    subprocess.run(gl_bench, env=unseen, check=True)
