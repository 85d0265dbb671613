"""acc render to each kind of file, on all cores."""

import shutil
from pathlib import Path

from harness import ACC, Cost, cost, need, output, real_set, remove, row, unless_skipped, write

SCRIPT = """
on Small {
    setdrawmode add
    hold { drawr at(fire, frame) 0 0 (frame / 20) 0xffffc080 }
}
on Large {
    hold { repeat 2 { spawn Spark rand(-400, 400) rand(-300, 300) } }
}
on Spark {
    var color = rgba(rand(0, 255), rand(0, 255), rand(0, 255), 255)
    setdrawmode add
    over 40 { drawsr at(fire, frame) 0 0..-60 1..2 1..2 0..1 alpha(color, 255..0) }
}
"""
SIZES = {"Small": (128, 128), "Large": (800, 600)}


def measure(event: str, frames: int, target: str) -> Cost:
    width, height = SIZES[event]
    remove("out")
    options = (
        f"--event {event} --size {width}x{height} --origin {width // 2},{height // 2} "
        f"--frames {frames} --background 0xff101828 -o out/{target}"
    )
    used = cost(ACC, "render", "built", *options.split())
    print_row(f"{target}, {frames} frames of {width}x{height}", used, "out")
    return used


def print_row(label: str, used: Cost, folder: str, remark: str = "") -> None:
    kilobytes = sum(path.stat().st_size for path in Path(folder).glob("x*")) // 1024
    row(label, f"{used.seconds:8.2f}{used.peak_mb:9.0f}{kilobytes:9}{remark}")


def beside_ffmpeg(event: str, frames: int) -> None:
    """ffmpeg gets the same frames ready made, while acc also draws them."""
    ours = measure(event, frames, "x-%04d.png")
    need("ffmpeg")
    ffmpeg, raw = ("ffmpeg", "-v", "error", "-y"), ("-f", "rawvideo", "-pix_fmt", "rgba")
    output(*ffmpeg, "-i", "out/x-%04d.png", *raw, "frames")
    remove("theirs")
    Path("theirs").mkdir()
    width, height = SIZES[event]
    used = cost(*ffmpeg, *raw, "-s", f"{width}x{height}", "-i", "frames", "theirs/x-%04d.png")
    print_row("  ffmpeg", used, "theirs", f"  {used.seconds / ours.seconds:.1f}x acc's time")


def main() -> None:
    write("project/sprites.txt", "fire *.png ticks 4 pivot center middle\n")
    write("project/obj.txt", SCRIPT)
    for path in real_set("halo").glob("elven/faerie-fire-halo[1-7].png"):
        shutil.copy(path, "project")
    output(ACC, "build", "project", "-o", "built")
    row("", " seconds  peak MB  file KB")
    for target in "x.png", "x.png --sheet", "x.apng", "x.gif":
        measure("Small", 30, target)
        measure("Large", 120, target)
    unless_skipped("  ffmpeg", lambda: beside_ffmpeg("Small", 30))
    unless_skipped("  ffmpeg", lambda: beside_ffmpeg("Large", 120))
    measure("Large", 600, "x.gif")
