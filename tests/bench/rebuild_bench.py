"""acc build after one edit among 5,782 images: median ms, and the share of a clean build."""

import random
import shutil
import statistics
from collections.abc import Callable
from pathlib import Path

from harness import ACC, baseline_acc, output, real_set, remove, row, timings, unless_skipped, write
from PIL import Image, ImageChops

RUNS = 11
CHANCE = random.Random(1)


def some_image() -> tuple[Path, Image.Image]:
    path = CHANCE.choice(sorted(Path("game/art").rglob("*.png")))
    with Image.open(path) as image:
        return path, image.convert("RGBA")


def repaint() -> None:
    path, image = some_image()
    ImageChops.add_modulo(image, Image.new("RGBA", image.size, (1, 0, 0, 0))).save(path)


def resize() -> None:
    path, image = some_image()
    image.resize((image.width + 7, image.height + 7), Image.NEAREST).save(path)


def comment() -> None:
    write("game/sprites.txt", f"unit art/ # {CHANCE.random()}\n")


def move_pivot() -> None:
    write("game/sprites.txt", f"unit art/ pivot {CHANCE.randrange(9999)} 0\n")


def measure(label: str, edit: Callable[[], None], clean: float) -> None:
    seconds = timings((ACC, "build", "game"), RUNS, edit)
    remove("clean")
    output(ACC, "build", "game", "-o", "clean")
    output("diff", "-r", "-x", ".acc-cache", "game/build", "clean")
    median = statistics.median(seconds)
    row(label, f"{median * 1e3:8.1f}{median / clean:7.3f}   at worst {max(seconds) * 1e3:.1f}")


def repaint_with_baseline() -> None:
    seconds = timings((baseline_acc(), "build", "game", "-o", "earlier"), 3, repaint)
    row("one image repainted, with the baseline", f"{statistics.median(seconds) * 1e3:8.1f}")


def main() -> None:
    shutil.copytree(real_set("units"), "game/art")
    write("game/obj.txt", "draw unit 0 0 0xffffffff\n")
    comment()
    clean = statistics.median(timings((ACC, "build", "game"), 5, lambda: remove("game/build")))
    row("clean", f"{clean * 1e3:8.1f}")
    measure("a comment changed", comment, clean)
    measure("a pivot changed", move_pivot, clean)
    measure("one image repainted", repaint, clean)
    measure("one image resized", resize, clean)
    unless_skipped("the baseline", repaint_with_baseline)
