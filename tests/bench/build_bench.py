"""acc build, clean and incremental: median ms, and the share of a clean build."""

import shutil
from collections.abc import Callable
from pathlib import Path

from harness import ACC, Skipped, median, need, output, real_set, remove, row, unless_skipped, write


def build_ms(project: str, runs: int, prepare: Callable[[], object]) -> float:
    """Times a build after `prepare`, and checks that it gives the bytes of a clean one."""
    output(ACC, "build", project)
    seconds = median(ACC, "build", project, runs=runs, prepare=prepare)
    output(ACC, "build", project, "-o", "clean")
    output("diff", "-r", "-x", ".acc-cache", f"{project}/build", "clean")
    remove("clean")
    return seconds * 1e3


def measure(label: str, project: str) -> None:
    script = Path(project, "obj.txt")
    if not script.exists():
        write(script, "draw 0 0 0 0xffffffff\n")

    def move_every_line() -> None:
        write("new", "\n" + script.read_text(encoding="utf-8"))
        Path("new").replace(script)

    clean = build_ms(project, 5, lambda: remove(f"{project}/build"))
    others = build_ms(project, 30, lambda: None), build_ms(project, 30, move_every_line)
    row(label, f"{clean:8.1f}" + "".join(f"{ms:10.1f} {ms / clean:6.3f}" for ms in others))


def many_files() -> None:
    shutil.copytree(real_set("units"), "units/art")
    write("units/sprites.txt", "unit art/\n")
    measure("units: 5,782 files", "units")


def many_rectangles() -> None:
    corners = ((i % 300, i % 40) for i in range(65535))
    lines = (f"s{i} 0 {x} {y} {x + 8} {y + 8}\n" for i, (x, y) in enumerate(corners))
    write("rectangles/sprites.txt", "".join(lines))
    write("rectangles/textures.txt", "coin.png\n")
    shutil.copy("starter/art/coin.png", "rectangles")
    measure("65,535 named rectangles", "rectangles")


def many_textures(count: int) -> None:
    project = f"textures{count}"
    write(f"{project}/textures.txt", "".join(f"{i}.png\n" for i in range(count)))
    write(f"{project}/obj.txt", "end\n")
    for i in range(count):
        shutil.copy("starter/art/coin.png", f"{project}/{i}.png")
    output(ACC, "build", project)

    def edit() -> None:
        write(f"{project}/obj.txt", "\n" + Path(project, "obj.txt").read_text(encoding="utf-8"))

    edited = median(ACC, "build", project, runs=5, prepare=edit) * 1e3
    traced = median(ACC, "trace", project, runs=5, prepare=edit) * 1e3
    row(f"{count:,} listed textures", f"{'':25}{edited:10.1f}   and {traced:.1f} to trace")


def fonts() -> None:
    need("fc-match")
    font = output("fc-match", "-f", "%{file}", "NanumGothic")
    if "Nanum" not in font:
        raise Skipped("the font NanumGothic is not installed")
    write("ascii/sprites.txt", f'font text "{font}" size 24\n')
    measure("TTF at 24 px: ASCII", "ascii")
    write("hangul/sprites.txt", f'font text "{font}" size 24 charsfrom all.txt\n')
    write("hangul/all.txt", "".join(map(chr, range(0xAC00, 0xD7A4))))
    measure("TTF at 24 px: 11,172 Hangul", "hangul")


def main() -> None:
    row("", f"{'clean':>8}{'nothing changed':>17}{'script changed':>17}")
    output(ACC, "init", "starter")
    measure("the project of acc init", "starter")
    unless_skipped("units", many_files)
    many_rectangles()
    many_textures(3000)
    many_textures(30000)
    unless_skipped("TTF", fonts)
