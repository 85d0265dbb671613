"""Blending between steps, and freezing: nanoseconds an object, at three sizes of world."""

from harness import HERE, output, program, row
from vm_bench import build_with_gallery_art

# The frame of each object, beside the gallery's effects.
FRAMES = {
    "sorted by depth": "self.depth = rand(0, 999)\nmove 1 0\ndraw 0 0 0",
    "8 draws, on a new path each step": "repeat 8 { if rand(0, 2) < 1 { draw 0 age 0 } else { draw 1 age 0 } }",
    "clipped": "clip age 0 (age + rand(1, 9)) 9 { draw 0 age 0 }",
}


def measure(label: str, first: int, kinds: int) -> None:
    for objects in 1_000, 10_000, 100_000:
        words = output(program("timing_bench"), "project/build", str(first), str(kinds), str(objects))
        times = (float(word) * 1e9 / objects for word in words.split())
        row(f"{label}: {objects:,}", " ".join(f"{time:8.1f}" for time in times))


def main() -> None:
    row("objects", "    step  tracked    blend   frozen")
    build_with_gallery_art((HERE / "effects.txt").read_text(encoding="ascii"))
    measure("constant", 0, 1)
    measure("the gallery, shuffled", 2, 6)
    for label, body in FRAMES.items():
        build_with_gallery_art(f"on A {{ hold {{\n{body}\n}} }}\n")
        measure(label, 0, 1)
