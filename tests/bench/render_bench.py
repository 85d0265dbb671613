"""The software renderer beside its peers: thousand sprites a second, one thread, 800x600.

pkg-config finds the peers. For one in another prefix, set PKG_CONFIG_PATH.
"""

import os
import shlex
import subprocess

from harness import BUILD, HERE, output, real_set

PEERS = {"pixman-1": "PIXMAN", "sdl2": "SDL2", "blend2d": "BLEND2D"}


def peer_flags() -> list[str]:
    flags = []
    for package, name in PEERS.items():
        if subprocess.run(("pkg-config", "--exists", package), check=False).returncode == 0:
            flags += [f"-DWITH_{name}", *output("pkg-config", "--cflags", "--libs", package).split()]
    return flags


def main() -> None:
    soft_bench = os.path.abspath("soft_bench")
    sources = HERE / "soft_bench.c", HERE / "render_peers.c"
    compiler, libraries = (shlex.split(os.environ[name]) for name in ("COMPILE", "LINK_WITH"))
    subprocess.run(
        (*compiler, "-Wno-strict-prototypes", "-o", soft_bench, *sources, *libraries, *peer_flags()),
        cwd=BUILD,
        check=True,
    )
    subprocess.run(soft_bench, check=True)
    for side in "8", "16":
        subprocess.run((soft_bench, side), check=True)
    for name in "tux", "pinguins", "units", "halo":
        files = sorted(map(str, real_set(name).rglob("*.png")))
        subprocess.run((soft_bench, name, *files), check=True)
