"""The VM beside an earlier acc: nanoseconds an object, in crowds of effects, with the same draws."""

import shutil
from pathlib import Path

from harness import ACC, HERE, baseline, baseline_acc, baseline_program, output, program, row, write

SIX_EFFECTS = ("Key", "Note", "Health", "Hit", "Spark", "Fade")
TEXT = 'on A { hold { text digits "{frame * 97:08}" 0 0 1 0xffffffff } }\n'
ROUNDS = 2


def build_both(project: Path, script: str | None = None) -> None:
    """Each acc builds its own copy, into earlier/build and now/build."""
    for folder, acc in ("earlier", baseline_acc()), ("now", ACC):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(project, folder, ignore=shutil.ignore_patterns("build"))
        output("chmod", "-R", "u+w", folder)
        if script:
            write(f"{folder}/obj.txt", script)
        output(acc, "build", folder)


def compare(programs: dict[str, Path], objects: int, events: tuple[str, ...]) -> str:
    times: dict[str, list[float]] = {folder: [] for folder in programs}
    digests = set()
    for _ in range(ROUNDS):
        for folder, bench in programs.items():
            time, digest = output(bench, f"{folder}/build", str(objects), *events).split()
            times[folder].append(float(time))
            digests.add(digest)
    assert len(digests) == 1, "the draws differ"
    earlier, now = min(times["earlier"]), min(times["now"])
    return f"{earlier:6.1f} {now:6.1f} {earlier / now:5.2f}x"


def main() -> None:
    programs = {"earlier": baseline_program("effects_bench"), "now": program("effects_bench")}

    def measure(label: str, *events: str, crowds: tuple[int, ...] = (80, 10_000)) -> None:
        row(label, "    ".join(compare(programs, objects, events) for objects in crowds))

    # The earlier release's own samples are ones that both can build.
    samples = baseline() / "share/acc/samples"
    row("earlier, now and the ratio, among", f"{'80 objects':>20}    {'10,000':>20}")
    build_both(samples / "gallery", (HERE / "effects.txt").read_text(encoding="ascii"))
    for event in "Constant", "Tween", *SIX_EFFECTS:
        measure(event, event)
    measure("the last six, shuffled", *SIX_EFFECTS)
    build_both(samples / "gallery", TEXT)
    measure("a text of 8 digits")
    for sample in sorted(script.parent for script in samples.glob("*/obj.txt")):
        build_both(sample)
        measure(f"the effects of {sample.name}, shuffled")
