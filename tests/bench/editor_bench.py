"""The language server's answers while a long script is typed, and the formatter."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any

from harness import ACC, quickest, real_set, row, write

LINES = 5000
KEYSTROKES = "draw units_ (12 * sin(frame / 9)) 0 rot=deg(5)"
BETWEEN_KEYS = 0.06  # seconds

Json = dict[str, Any]

EVENT = """# Unit {n} walks in, is hit, and fades.
on Unit{n} {{
    var lift = rand(20, 60), side = sign(rand(-1, 1))
    spawn Unit{next} 40 0 inherit health=(health - 1)
    over 30 out_quad {{
        move (2 * side) 0
        shadowed {sprite} 0..lift
        if frame % 10 == 0 && health > 0 {{ emit step health }}
    }}
    over 24 {{
        group 0 -lift rot=keys(frame, 30: 0, 40: deg(20) out_back, 54: 0) {{
            draw {sprite} 0 0 RED alpha=255..0
            box hurt -16 -32 16 0
        }}
    }}
    repeat 6 i {{ draw {sprite} (i * 12) (4 * sin(i)) scale=0.5 }}
    frameend
    if health > 1 {{ fire Unit{next} }}
}}

"""
HEAD = """const RED = 0xffff4040
input health = 3
macro shadowed sprite lift {
    draw sprite 0 0 0x40000000 sy=0.3
    draw sprite 0 -lift
}

"""


class Editor:
    def __init__(self, sent: IO[bytes], received: IO[bytes]) -> None:
        self.sent, self.received, self.count = sent, received, 0

    def exchange(self, message: Json, key: str, value: int) -> tuple[float, Json]:
        """The time from the first byte sent to the last of the message that has this value."""
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        start = time.perf_counter()
        self.sent.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.sent.flush()
        while True:
            length = int(self.received.readline().split(b":")[1])
            body = self.received.read(length + 2)
            seconds = time.perf_counter() - start
            reply: Json = json.loads(body)
            if reply.get("params", reply).get(key) == value:
                return seconds, reply

    def ask(self, method: str, params: Json) -> float:
        self.count += 1
        message = {"id": self.count, "method": method, "params": params}
        seconds, reply = self.exchange(message, "id", self.count)
        if not reply.get("result"):
            raise RuntimeError(f"{method} gave {reply}")
        return seconds

    def edit(self, path: Path, text: str, is_open: bool = True) -> tuple[float, int]:
        """The time until the diagnostics of this text, and their count."""
        self.count += 1
        document: Json = {"uri": path.as_uri(), "version": self.count}
        params: Json = (
            {"textDocument": document, "contentChanges": [{"text": text}]}
            if is_open
            else {"textDocument": {**document, "text": text}}
        )
        method = "textDocument/didChange" if is_open else "textDocument/didOpen"
        seconds, reply = self.exchange({"method": method, "params": params}, "version", self.count)
        return seconds, len(reply["params"]["diagnostics"])


def script(sprites: list[str], lines: int) -> list[str]:
    count = lines // EVENT.count("\n")
    events = (
        EVENT.format(n=n, next=(n + 1) % count, sprite=sprites[n * 23 % len(sprites)])
        for n in range(count)
    )
    return (HEAD + "".join(events)).splitlines(keepends=True)[:-1]


def times(label: str, seconds: list[float]) -> None:
    middle, slow = statistics.median(seconds), sorted(seconds)[len(seconds) * 95 // 100]
    row(label, f"{1000 * middle:.1f} ms; 95% within {1000 * slow:.1f}")


def type_a_line(editor: Editor, lines: list[str]) -> None:
    """It goes near the end, where an unknown name makes the compiler read the most twice."""
    path, number = Path("obj.txt").resolve(), len(lines) - 2
    above, below = "".join(lines[:number]), "".join(lines[number:])
    edits, completions, errors = [], [], 0
    for length in range(1, len(KEYSTROKES) + 1):
        time.sleep(BETWEEN_KEYS)
        seconds, count = editor.edit(path, f"{above}{KEYSTROKES[:length]}\n{below}")
        edits.append(seconds)
        errors += count
        if length in (1, 6, 17, 21, 37):
            place = {"line": number, "character": length}
            params = {"textDocument": {"uri": path.as_uri()}, "position": place}
            completions.append(editor.ask("textDocument/completion", params))
    if not errors:
        raise RuntimeError("the half-typed line had no errors")
    times(f"keystroke to diagnostics, {len(lines):,} lines", edits)
    times("  completion after it", completions)


def main() -> None:
    Path("units").symlink_to(real_set("units"))
    write("sprites.txt", "units units/\n")
    files = sorted(Path("units").glob("human-*/*.png"))
    sprites = [
        f"units_{file.parent.name}_{file.stem}".replace("-", "_")
        for file in files
        if file.stem.isalpha()
    ]
    lines = script(sprites, LINES)
    write("obj.txt", "".join(lines))
    with subprocess.Popen((ACC, "lsp"), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        editor = Editor(server.stdin, server.stdout)
        editor.ask("initialize", {})
        seconds, errors = editor.edit(Path("obj.txt").resolve(), "".join(lines), is_open=False)
        if errors:
            raise RuntimeError("the script has errors")
        row("opening the project to its diagnostics", f"{1000 * seconds:.0f} ms")
        time.sleep(5)  # for the packing check
        type_a_line(editor, lines)
        type_a_line(editor, script(sprites, 10 * LINES))
        editor.edit(Path("obj.txt").resolve(), "".join(lines))
        path = Path("sprites.txt").resolve()
        editor.edit(path, "units units/\n", is_open=False)
        edits = [editor.edit(path, f"units units/ ticks {n}\n")[0] for n in range(1, 11)]
        times("keystroke to diagnostics, in sprites.txt", edits)
    seconds = quickest(ACC, "fmt", "--check", "obj.txt")
    row(f"acc fmt --check, {len(lines):,} lines", f"{1000 * seconds:.1f} ms")
