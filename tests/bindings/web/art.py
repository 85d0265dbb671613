"""Makes the art of pixels_test.ts in a folder. With --raw, writes each APNG's frames as bare RGBA."""

import random
import struct
import sys
from pathlib import Path

from PIL import Image, ImageSequence, PngImagePlugin

ORIENTATION = 0x0112


def noise(width: int, height: int, seed: int) -> Image.Image:
    return Image.frombytes("RGBA", (width, height), random.Random(seed).randbytes(4 * width * height))


def make_art(folder: Path) -> None:
    smooth = Image.new("RGBA", (27, 22))  # with a margin to trim
    smooth.paste(noise(21, 18, 1), (4, 0))
    smooth.save(folder / "smooth.png")
    noise(14, 12, 2).save(folder / "sharp.png")
    noise(32, 32, 3).quantize(200).save(folder / "sheet.png")

    # Every level under every alpha, with two chunks that a browser would like to obey.
    pixels = (level for y in range(256) for x in range(256) for level in (x, 255 - x, x ^ 85, y))
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", 100000))
    exif = Image.Exif()
    exif[ORIENTATION] = 3
    levels = Image.frombytes("RGBA", (256, 256), bytes(pixels))
    levels.save(folder / "levels.png", pnginfo=chunks, exif=exif)


if sys.argv[1] == "--raw":
    for name in sys.argv[2:]:
        frames = ImageSequence.Iterator(Image.open(name))
        Path(f"{name}.raw").write_bytes(b"".join(f.convert("RGBA").tobytes() for f in frames))
else:
    make_art(Path(sys.argv[1]))
