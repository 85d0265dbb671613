"""Runs the LÖVE module in the real LÖVE, from a packed game, and holds it to acc's own pixels.

Run it in the build tree. It leaves its pictures in build/love.
"""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from PIL import Image, ImageChops

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parents[2]
BUILD = Path.cwd()
WORK = BUILD / "build/love"
GAME = WORK / "game"

# A GPU rounds after each draw, and may give a pixel that lies on an edge to the other side.
MOST_LEVELS = 6
MOST_STRAY_PIXELS = 12


@dataclass
class Scene:
    folder: str
    event: str
    frames: int
    opaque: bool

    @property
    def name(self) -> str:
        return f"{self.folder}-{self.event}-{self.frames}-{self.opaque}"


SCENES = [
    Scene("checks", "Modes", 1, True),
    Scene("checks", "Modes", 1, False),
    Scene("checks", "Many", 1, True),
    *(Scene("build", "All", frames, True) for frames in (50, 300, 500)),
]


def acc(*arguments: str | Path) -> None:
    subprocess.run([BUILD / "bin/acc", *arguments], check=True)


def pack_game() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    project = shutil.copytree(SOURCE / "samples/gallery/art", WORK / "project/art").parent
    shutil.copyfile(SOURCE / "samples/gallery/sprites.txt", project / "sprites.txt")
    shutil.copyfile(HERE / "obj.txt", project / "obj.txt")
    acc("build", project, "-o", GAME / "checks")
    acc("build", SOURCE / "samples/gallery", "-o", GAME / "build")
    shutil.copytree(GAME / "checks", GAME / "damaged")
    (GAME / "damaged/sprites.dat").write_bytes(b"")

    shutil.copyfile(BUILD / "bindings/love/acc.lua", GAME / "acc.lua")
    shutil.copyfile(SOURCE / "bindings/love/sample/conf.lua", GAME / "conf.lua")
    shutil.copyfile(SOURCE / "bindings/love/sample/main.lua", GAME / "sample.lua")
    shutil.copyfile(HERE / "main.lua", GAME / "main.lua")
    rows = [
        f'{{name="{s.name}", folder="{s.folder}", event="{s.event}", frames={s.frames},'
        f" background={'{0.2, 0.4, 0.6, 1}' if s.opaque else 'nil'}}}"
        for s in SCENES
    ]
    (GAME / "scenes.lua").write_text(f"return {{{','.join(rows)}}}", encoding="utf-8")
    Path(shutil.make_archive(str(GAME), "zip", GAME)).rename(WORK / "game.love")
    for library in BUILD.glob("libacc.so.*"):
        shutil.copy(library, WORK)


def stray_pixels(scene: Scene) -> int:
    expected = WORK / f"{scene.name}-expected.png"
    background = "0xff336699" if scene.opaque else "transparent"
    run = ["--event", scene.event, "--frames", str(scene.frames), "--background", background]
    acc("render", GAME / scene.folder, *run, "--size=800x600", "--origin=400,300", "-o", expected)
    # The canvas is saved premultiplied. acc's PNG is straight, with alpha raised to the colour.
    wanted = Image.open(expected).convert("RGBA").convert("RGBa")
    *colors, alpha = Image.open(WORK / f"{scene.name}.png").convert("RGBA").split()
    drawn_bands = [*colors, reduce(ImageChops.lighter, colors, alpha)]
    worst = Image.new("L", wanted.size)
    for band, other in zip(wanted.split(), drawn_bands):
        worst = ImageChops.lighter(worst, ImageChops.difference(band, other))
    return sum(worst.histogram()[MOST_LEVELS + 1 :])


def main() -> int:
    pack_game()
    love = subprocess.run(
        ["xvfb-run", "-a", "love", "game.love"], cwd=WORK, capture_output=True, text=True, timeout=300
    )
    if love.stdout != "finished\n":
        sys.exit(f"FAIL: love, the module's calls:\n{love.stdout}{love.stderr}")
    print("PASS: love, the module's calls")
    counts = [stray_pixels(scene) for scene in SCENES]
    for scene, count in zip(SCENES, counts):
        outcome = "PASS" if count <= MOST_STRAY_PIXELS else "FAIL"
        print(f"{outcome}: love, {scene.name}: {count} pixels differ")
    return 1 if max(counts) > MOST_STRAY_PIXELS else 0


if __name__ == "__main__":
    sys.exit(main())
