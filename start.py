"""`python start.py` opens the lessons; `python start.py test` runs every test."""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*command: object) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=HERE):
        sys.exit(status)


def install(extras: str) -> None:
    """Install once, and again only if the project has moved or its needs have changed."""
    receipt = VENV / f"installed{extras}.txt"
    wanted = f"{HERE}\n".encode() + (HERE / "pyproject.toml").read_bytes()
    if PYTHON.exists() and receipt.exists() and receipt.read_bytes() == wanted:
        return
    print("Installing into .venv; this takes a minute or two, once.", flush=True)
    run(sys.executable, "-m", "venv", VENV)
    run(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}")
    fast = [str(PYTHON), "-m", "pip", "install", "--only-binary=:all:", "--editable", ".[fast]"]
    if subprocess.run(fast, cwd=HERE, capture_output=True).returncode:
        print("Numba is not to be had for this Python, so large games will be solved slowly.")
    receipt.write_bytes(wanted)


if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("minimax_lab needs Python 3.11 or later; this is " + sys.version.split()[0])
try:
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        in_parallel = ["-n", "auto", "--dist", "loadscope", "--no-loadscope-reorder"]
        run(PYTHON, "-m", "pytest", *in_parallel, *sys.argv[2:])
    else:
        install("")
        run(PYTHON, "-m", "minimax_lab", "lessons", *sys.argv[1:])
except KeyboardInterrupt:
    sys.exit(130)
