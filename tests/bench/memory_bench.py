"""200 images of 1920x1080, each different: seconds and peak MB."""

import random
from pathlib import Path

from harness import ACC, Word, cost, row, write
from PIL import Image

COUNT, WIDTH, HEIGHT = 200, 1920, 1080


def write_images() -> None:
    """Soft clouds, cut at different places from one large picture. JPEG is quick to write."""
    size = (WIDTH + COUNT) // 40, HEIGHT // 40
    clouds = Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1]))
    clouds = clouds.resize((WIDTH + COUNT, HEIGHT), Image.BILINEAR)
    Path("game/art").mkdir(parents=True)
    for i in range(COUNT):
        clouds.crop((i, 0, i + WIDTH, HEIGHT)).save(f"game/art/{i}.jpg")


def measure(label: str, *command: Word) -> None:
    used = cost(*command)
    row(label, f"{used.seconds:8.2f}{used.peak_mb:8.0f}")


def main() -> None:
    write_images()
    write("game/sprites.txt", "shot art/*.jpg\n")
    write("game/obj.txt", "draw shot 0 0 0xffffffff\n")
    measure("acc trace, with nothing built", ACC, "trace", "game")
    measure("acc build", ACC, "build", "game")
    pages = sum(path.stat().st_size for path in Path("game/build").glob("*.png"))
    row("  MB of pages", f"{pages / 1e6:16.0f}")
    measure("acc trace of the built folder", ACC, "trace", "game/build")
    with Image.open("game/art/100.jpg") as image:
        image.rotate(180).save("game/art/100.jpg")
    measure("acc build, with one repainted", ACC, "build", "game")
