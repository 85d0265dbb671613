"""acc_overlaps and acc_make_batches: ms for 10,000 and for 100,000 objects."""

from functools import cache
from pathlib import Path

from harness import ACC, Skipped, baseline_acc, baseline_program, output, program, real_set, row, write

# x and y lie on a field that grows with the number of objects, and n is from 0 to 1.
OVERLAPS = {
    "on a field": "box hit x y (x + 16) (y + 16)",
    "of two kinds, 4 to 64 wide": "if n < 0.8 { box hit x y (x + 4) (y + 4) }"
    " else { box hurt x y (x + n * 300 - 236) (y + 40) }",
    "in one column": "box hit 0 (y * SIDE / 32) 16 (y * SIDE / 32 + 16)",
    "a few 1e9 wide": "box hit x y (x + (n * SIDE * SIDE < 3000 ? 1e9 : 16)) (y + 16)",
    "of every size": "box hit x y (x + 1 / (n + 0.001)) (y + 1 / (1.001 - n))",
    "in two heaps that only touch": "if n < 0.5 { box hit 0 0 9 9 } else { box hurt 9 0 18 9 }",
}
BATCHES = {
    "plain, 30 sprites": "draw floor(n * 30) x y 0xffffffff",
    "turned, 30 sprites": "drawsr floor(n * 30) x y 2 2 (x + frame) 0xffffffff",
    "plain, 2,300 sprites": "draw floor(n * 2300) x y 0xffffffff",
}


@cache
def earlier_program() -> Path:
    return baseline_program("calls_bench")


def measure(tool: Path, bench: Path, call: str, statement: str, objects: int) -> tuple[float, str]:
    side = round(objects**0.5 * 32)
    start = f"const SIDE = {side}\non A {{\nvar x = rand(0, SIDE), y = rand(0, SIDE), n = rand(0, 1)"
    write(f"{call}/obj.txt", f"{start}\nhold {{ {statement} }}\n}}\n")
    built = f"{call}-{bench.name}"
    output(tool, "build", call, "-o", built)
    seconds, count = output(bench, built, str(objects), call).split()
    return float(seconds) * 1e3, count


def report(call: str, label: str, statement: str) -> None:
    ours, count = measure(ACC, program("calls_bench"), call, statement, 10_000)
    tenfold = measure(ACC, program("calls_bench"), call, statement, 100_000)[0]
    try:
        theirs, their_count = measure(baseline_acc(), earlier_program(), call, statement, 10_000)
        assert count == their_count, f"{count} results, and the earlier acc has {their_count}"
        versus = f"the earlier acc {theirs:7.2f}   this is {theirs / ours:.1f}x"
    except Skipped:
        versus = "no ACC_BASELINE"
    row(f"{call}: {label}", f"{ours:6.2f} {tenfold:7.1f}   {versus}")


def main() -> None:
    write("overlaps/sprites.txt", "")
    for label, statement in OVERLAPS.items():
        report("overlaps", label, statement)
    write("batches/sprites.txt", "all art/\n")
    Path("batches/art").symlink_to(real_set("pinguins"))
    for label, statement in BATCHES.items():
        report("batches", label, statement)
