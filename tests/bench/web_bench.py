"""The web package beside gsap driving PixiJS particles, in Chromium: a frame's tweens + vertices."""

import gzip
import subprocess

from harness import BUILD, SOURCE, Skipped, make, need, row


def main() -> None:
    need("chromium", "node", "npm", "esbuild")
    try:
        make("web")
    except subprocess.CalledProcessError:
        raise Skipped("the web package cannot be made") from None
    scripts = [BUILD / "build/web/package" / name for name in ("acc.js", "pixi.js")]
    sizes = [len(gzip.compress(script.read_bytes())) for script in scripts]
    row("bytes, gzipped", f"{sizes[0]:,} with the core, and {sizes[1]:,} for the PixiJS adapter")
    command = [str(SOURCE / "tests/bindings/web/run.sh"), "bench.ts"]
    lines = subprocess.run(command, cwd=BUILD, check=True, stdout=subprocess.PIPE, text=True).stdout
    for line in lines.splitlines():
        row(*line.split("\t"))
