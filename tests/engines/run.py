"""Has real engines draw acc's atlases, and holds every pixel to the source images.

Usage: run.py [ENGINE...], in the build tree. Each check leaves its files in build/engines, with
compared.png, which has what was expected above what was drawn.
"""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from editors import EDITORS
from engines import ENGINES, Engine, Skipped
from fonts import FONT_ENGINES, check_font
from PIL import Image
from scene import CELL, Scene, expected_cells, loose_files, project

ACC = Path.cwd() / "bin/acc"
WORK = Path.cwd() / "build/engines"
COLUMNS = 22


def wrong_cells(folder: Path, expected: list[tuple[str, Image.Image]]) -> list[str]:
    strip = Image.open(folder / "drawn.png").convert("RGB")
    compared = Image.new("RGB", (CELL * COLUMNS, 2 * CELL * (1 + (len(expected) - 1) // COLUMNS)))
    wrong = []
    for index, (label, cell) in enumerate(expected):
        drawn = strip.crop((0, CELL * index, CELL, CELL * (index + 1)))
        x, y = CELL * (index % COLUMNS), 2 * CELL * (index // COLUMNS)
        compared.paste(cell, (x, y))
        compared.paste(drawn, (x, y + CELL))
        if drawn.tobytes() != cell.tobytes():
            wrong.append(label)
    compared.save(folder / "compared.png")
    return wrong


def check(engine: Engine, scene: Scene) -> None:
    folder = WORK / f"{engine.name}-{scene.label}"
    output = ["-o", str(folder / "assets"), "--format", engine.format]
    subprocess.run([str(ACC), *scene.command, *output, *engine.options], check=True)
    if not (folder / f"assets/{scene.atlas_name}-1.png").exists():
        raise RuntimeError("the atlas has only one page")
    engine.draw(folder, scene)
    wrong = wrong_cells(folder, expected_cells(scene, engine.abilities))
    if wrong:
        raise RuntimeError(f"{folder / 'compared.png'} differs in: {', '.join(wrong)}")


def check_web() -> None:
    folder = Path(__file__).resolve().parent.parent / "bindings/web"
    suites = sorted(path.name for path in folder.glob("*_test.ts"))
    result = subprocess.run([str(folder / "run.sh"), *suites], stdout=subprocess.PIPE, text=True)
    if result.returncode:
        raise RuntimeError(f"\n{result.stdout}")


def main(wanted: list[str]) -> int:
    known = [*(engine.name for engine in ENGINES), *EDITORS, "web"]
    if not set(wanted) <= set(known):
        sys.exit(f"The engines are: {' '.join(known)}")
    shutil.rmtree(WORK, ignore_errors=True)
    scenes = [project(WORK / "project"), loose_files(WORK / "files")]
    counts = {"PASS": 0, "SKIP": 0, "FAIL": 0}
    all_checks: dict[str, dict[str, Callable[[], None]]] = {}
    for engine in ENGINES:
        all_checks[engine.name] = {scene.label: partial(check, engine, scene) for scene in scenes}
        if engine.name in FONT_ENGINES:
            all_checks[engine.name]["font"] = partial(check_font, ACC, WORK, engine.name)
    for name, check_editor in EDITORS.items():
        all_checks[name] = {"editing": partial(check_editor, ACC, WORK)}
    all_checks["web"] = {"the package and the page": check_web}
    for name, checks in all_checks.items():
        for label, run_check in checks.items() if name in (wanted or known) else []:
            start = time.monotonic()
            try:
                run_check()
                outcome, detail = "PASS", f"{time.monotonic() - start:.0f} s"
            except Skipped as reason:
                outcome, detail = "SKIP", str(reason)
            except (RuntimeError, OSError, subprocess.SubprocessError) as error:
                outcome, detail = "FAIL", str(error)
            counts[outcome] += 1
            print(f"{outcome}: {name}, {label}: {detail}")
    print(f"{counts['PASS']} passed, {counts['FAIL']} failed, {counts['SKIP']} skipped")
    return 1 if counts["FAIL"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
