"""acc pack beside spright and glue-sprite, with every packed pixel checked.

$ART names folders of your own to measure in place of the usual sets.
"""

import json
import os
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from atlas_check import Sources
from harness import ACC, BUILD, Skipped, baseline_acc, cost, need, output, program, real_set, remove
from PIL import Image

REAL_SETS = ("tux", "halo", "pinguins", "units", "ground", "animals")
HELD_OUT_SETS = ("buildings", "flags", "worldmap")  # never to be used for tuning
TINY_SPRITES = 50_000
SECONDS_A_TOOL = 1.5  # runs are repeated for this long, and the quickest counts
PATIENCE = 12  # seconds, for one run


@dataclass
class Tool:
    name: str
    command: Callable[[Path, Path], list[str]]  # from the source folder and an empty one
    listed_in: str  # the key of its JSON that has an entry for each image
    drops_folders: bool = False  # from the names, so that some entries replace others


@dataclass
class Result:
    seconds: float
    peak_mb: float
    page_area: int = 0
    png_bytes: int = 0


def acc_tool(*options: str) -> Tool:
    start = [str(ACC), "pack", "--format", "json-hash", *options]
    return Tool(
        " ".join(("acc", *options)),
        lambda source, out: [*start, str(source), "-o", str(out)],
        "frames",
    )


def baseline_command(source: Path, out: Path) -> list[str]:
    return [str(baseline_acc()), *acc_tool().command(source, out)[1:]]


def spright_command(source: Path, out: Path) -> list[str]:
    need("spright")
    (out / "spright.conf").write_text(
        "max-width 4096\nmax-height 4096\npadding 2 0\nduplicates share\n"
        f'output "page{{0-}}.png"\npath "{source}"\nglob "**/*.png"\n  max-sprites 0\n',
        encoding="utf-8",
    )
    return ["spright"]


def glue_command(source: Path, out: Path) -> list[str]:
    need("glue-sprite")
    return ["glue-sprite", str(source), str(out), "--recursive", "--crop", "--margin=1", "--json"]


PEERS = (
    Tool("baseline", baseline_command, "frames"),
    Tool("spright", spright_command, "sources"),
    Tool("glue-sprite", glue_command, "frames", drops_folders=True),
)


def run_once(tool: Tool, source: Path, out: Path) -> Result:
    remove(out)
    out.mkdir()
    used = cost(*tool.command(source, out), folder=out, patience=PATIENCE)
    return Result(used.seconds, used.peak_mb)


def measure(tool: Tool, source: Path, out: Path, sources: Sources) -> Result:
    runs = [run_once(tool, source, out)]
    while sum(run.seconds for run in runs) < SECONDS_A_TOOL:
        runs.append(run_once(tool, source, out))
    listed = sum(len(json.loads(path.read_bytes())[tool.listed_in]) for path in out.glob("*.json"))
    names = {Path(name).name if tool.drops_folders else name for name in sources.images}
    if listed != len(names):
        raise RuntimeError(f"listed {listed} of {len(names)} images")
    result = min(runs, key=lambda run: run.seconds)
    for path in out.glob("*.png"):
        with Image.open(path) as page:
            result.page_area += page.width * page.height
        result.png_bytes += path.stat().st_size
    return result


def print_row(name: str, result: Result, needed_area: int, ours: Result) -> None:
    ratios = (
        f"{result.seconds / ours.seconds:7.1f}x{result.png_bytes / ours.png_bytes:6.2f}x"
        f"{result.peak_mb / ours.peak_mb:7.1f}x"
    )
    print(
        f"  {name:14}{result.seconds * 1000:8.0f}{100 * needed_area / result.page_area:8.1f}"
        f"{result.png_bytes / 1e6:8.2f}{result.peak_mb:9.0f}{'' if result is ours else ratios}"
    )


def print_loading(source: Path, out: Path) -> None:
    remove(out)
    output(ACC, "pack", source, "-o", out)
    runs = [output(program("load_bench"), out).split() for _ in range(5)]
    load, reload = min((float(first), float(second)) for first, second in runs)
    print(f"  {'load':14}{load:8.0f}   and {reload:.1f} ms to reload unchanged pages")


def compare(source: Path, out: Path, variants: tuple[str, ...]) -> None:
    sources = Sources(source)
    needed_area = sources.needed_area()
    print(f"{source.name}: {len(sources.images):,} images")
    results: list[Result] = []
    for tool in (acc_tool(), *(acc_tool(variant) for variant in variants)):
        results.append(measure(tool, source, out, sources))
        if wrong := sources.differences(out):
            sys.exit(f"{tool.name} changed {len(wrong)} images, such as {wrong[0]}")
        print_row(tool.name, results[-1], needed_area, results[0])
    for peer in PEERS:
        try:
            print_row(peer.name, measure(peer, source, out, sources), needed_area, results[0])
        except Skipped as reason:
            print(f"  {peer.name:14}skipped: {reason}")
        except RuntimeError as problem:
            print(f"  {peer.name:14}{problem}")
    print_loading(source, out)


def make_tiny_sprites(folder: Path) -> Path:
    chance = random.Random(1)
    folder.mkdir()
    for number in range(TINY_SPRITES):
        width, height = chance.randint(3, 16), chance.randint(3, 16)
        colors = [chance.randbytes(3) + b"\xff" for _ in range(3)] + [bytes(4)]
        pixels = b"".join(chance.choices(colors, k=width * height))
        Image.frombytes("RGBA", (width, height), pixels).save(folder / f"{number}.png")
    return folder


def main() -> None:
    print(f"{'':22}ms  fill %  PNG MB  peak MB    time   size  memory (against acc)")
    out = Path("out").resolve()
    if folders := os.environ.get("ART", "").split():
        for folder in folders:
            compare(BUILD / folder, out, ())
        return
    compare(make_tiny_sprites(Path("tiny").resolve()), out, ())
    for name in REAL_SETS + HELD_OUT_SETS:
        compare(real_set(name), out, ("--rotate", "--bleed") if name == "units" else ())
