"""What the benchmarks share: timing, peak memory, finding peers and art, and printing rows."""

import os
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
BUILD = Path.cwd()  # make starts the runner in the build tree
ACC = BUILD / "bin/acc"

Word = str | Path


class Skipped(Exception):
    """Something that a measurement needs is missing. Its text says what."""


@dataclass
class Cost:
    seconds: float
    peak_mb: float


def need(*programs: str) -> None:
    for program in programs:
        if not shutil.which(program):
            raise Skipped(f"{program} is not installed")


def output(*command: Word) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def make(*targets: str) -> None:
    output(os.environ.get("MAKE", "make"), "-s", "-C", BUILD, *targets)


def program(name: str) -> Path:
    """Builds one of this folder's C programs, and gives its path."""
    make(f"tests/bench/{name}")
    return BUILD / "tests/bench" / name


def baseline() -> Path:
    """The install prefix of an earlier acc to measure beside this one, from $ACC_BASELINE."""
    if not (prefix := os.environ.get("ACC_BASELINE")):
        raise Skipped("ACC_BASELINE does not name an earlier acc's install prefix")
    if not (BUILD / prefix / "bin/acc").is_file():
        raise Skipped(f"ACC_BASELINE is {prefix}, which has no bin/acc")
    return BUILD / prefix


def baseline_acc() -> Path:
    return baseline() / "bin/acc"


def baseline_program(name: str, *options: Word) -> Path:
    """Builds NAME.c of this folder with the earlier acc's headers and libraries."""
    libraries = baseline() / "lib"
    search = f"PKG_CONFIG_PATH={libraries / 'pkgconfig'}"
    flags = output("env", search, "pkg-config", "--static", "--cflags", "--libs", "acc").split()
    built = Path(f"baseline-{name}").resolve()
    compiler = (*os.environ.get("CC", "cc").split(), "-O2", f"-Wl,-rpath,{libraries}")
    output(*compiler, "-o", built, HERE / f"{name}.c", *options, *flags)
    return built


def real_set(name: str) -> Path:
    """The folder of a set of real game art. real_set.sh lists the names."""
    try:
        return Path(output(HERE / "real_set.sh", name).strip())
    except subprocess.CalledProcessError:
        raise Skipped(f"the art of {name} cannot be had") from None


def timings(command: tuple[Word, ...], runs: int, prepare: Callable[[], object]) -> list[float]:
    """The seconds of each run, by the clock on the wall. `prepare` runs before each, untimed."""
    seconds = []
    for _ in range(runs):
        prepare()
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds.append(time.perf_counter() - start)
    return seconds


def quickest(*command: Word, runs: int = 15, prepare: Callable[[], object] = lambda: None) -> float:
    return min(timings(command, runs, prepare))


def median(*command: Word, runs: int, prepare: Callable[[], object] = lambda: None) -> float:
    return statistics.median(timings(command, runs, prepare))


def cost(*command: Word, folder: Path | None = None, patience: int = 600) -> Cost:
    """The time and memory of one run. RuntimeError if it fails, or takes `patience` seconds."""
    need("time")
    # A child of this large process would inherit its peak memory, so GNU time stands between.
    start = time.perf_counter()
    with subprocess.Popen(
        ("time", "-f", "%M", *command),
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            lines = process.communicate(timeout=patience)[1].decode().splitlines()
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise RuntimeError(f"stopped after {patience} s") from None
    if process.returncode:
        raise RuntimeError(f"failed: {lines[0][:70]}")
    return Cost(time.perf_counter() - start, int(lines[-1]) / 1024)


def write(path: Word, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")


def remove(folder: Word) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def row(label: str, text: str) -> None:
    print(f"  {label:<46}{text}")


def unless_skipped(label: str, measure: Callable[[], object]) -> None:
    """Runs a measurement, or prints a row that says why it cannot be made."""
    try:
        measure()
    except Skipped as reason:
        row(label, f"skipped: {reason}")
