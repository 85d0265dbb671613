"""Checks the language server in a real Neovim, set up as the manual says; and packs the extension."""

import json
import os
import re
import shutil
import subprocess
import tomllib
import zipfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCE = HERE.parent.parent
PATIENCE = 180  # seconds

SCRIPT = """include "효과.txt"
const 금색 = 0xffffd24a
on Start {
    반짝 slime
    var 표시 = length("😀한") + length("😀")*2, 색 = 금색
  draw  slime 0 length("한😀") scael=2
}
"""
INCLUDED = """macro 반짝 그림 {
    over length("😀😀") { draw 그림 0 0 금색 }
}
"""


def manual_lines(heading: str) -> str:
    """The first block of code under a heading."""
    manual = (SOURCE / "docs/editors.md").read_text(encoding="utf-8")
    return manual.split(f"\n## {heading}\n")[1].split("```")[1].split("\n", 1)[1]


def check_neovim(acc: Path, work: Path) -> None:
    home, project = work / "neovim", work / "neovim/내 게임 100%"
    shutil.copytree(SOURCE / "editors/vim", home / "nvim/pack/acc/start/vim")
    subprocess.run(["chmod", "-R", "u+w", home], check=True)
    (home / "nvim/init.lua").write_text(manual_lines("Neovim"), encoding="utf-8")
    subprocess.run([acc, "init", project], check=True, stdout=subprocess.DEVNULL)
    (project / "obj.txt").write_text(SCRIPT, encoding="utf-8-sig", newline="\r\n")
    (project / "효과.txt").write_text(INCLUDED, encoding="utf-8")
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "CACHE", "STATE")}
    path = f"{acc.parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        ["nvim", "--headless", "-n", "-i", "NONE", "-S", HERE / "neovim/check.lua"],
        cwd=project,
        env={**os.environ, **folders, "PATH": path, "LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
    )
    if result.returncode or b"all steps passed" not in result.stdout:
        raise RuntimeError(result.stderr.decode(errors="replace"))
    subprocess.run([acc, "fmt", "--check", project], check=True)
    subprocess.run([acc, "trace", project], check=True, stdout=subprocess.DEVNULL)


def check_helix_lines(acc: Path, work: Path) -> None:
    """Debian has no Helix, so this shows only that the lines are TOML, and start the server."""
    settings = tomllib.loads(manual_lines("Helix"))
    server = settings["language-server"][settings["language"][0]["language-servers"][0]]
    request = '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {}}'
    result = subprocess.run(
        [acc.parent / server["command"], *server["args"]],
        input=f"Content-Length: {len(request)}\r\n\r\n{request}".encode(),
        cwd=work,
        stdout=subprocess.PIPE,
        timeout=PATIENCE,
    )
    if b'"capabilities"' not in result.stdout:
        raise RuntimeError("the server did not answer")


def check_extension(acc: Path, work: Path) -> None:
    """`make vsix` checks types and style too."""
    build = acc.parent.parent
    make = os.environ.get("MAKE", "make")
    result = subprocess.run([make, "-s", "-C", build, "vsix"], capture_output=True, text=True)
    if result.returncode:
        raise RuntimeError(result.stdout + result.stderr)
    version = subprocess.check_output([acc, "--version"], text=True).split()[1]
    with zipfile.ZipFile(build / f"acc-{version}.vsix") as packed:
        manifest = packed.read("extension/package.json").decode()
        for name in re.findall(r'"\./([^"]+)"', manifest):
            if f"extension/{name}" not in packed.namelist():
                raise RuntimeError(f"the extension lacks {name}")
    if json.loads(manifest)["version"] != version or version not in manual_lines("VS Code"):
        raise RuntimeError(f"the extension or its page does not have the version {version}")


EDITORS: dict[str, Callable[[Path, Path], None]] = {
    "neovim": check_neovim,
    "helix": check_helix_lines,
    "vscode": check_extension,
}
