#!/usr/bin/env python3
"""Writes `start-order.ld`: the functions that small questions call, as Valgrind sees them.

Left alone, they are scattered over ten megabytes, and a process spends longer on mapping their pages
than on its maze. A name that has gone costs nothing, and one that is missing a few microseconds. So run
this before a release, and after a change of compiler:

cargo build --release
python3 benches/start_order.py [COMMAND]
"""

import re
import subprocess
import tempfile
from pathlib import Path

from processes import COMMAND, races

EXAMPLES = [
    "route examples/dungeon.txt",
    "solve examples/key.txt",
    "solve examples/exact.txt",
    "exact examples/garden.txt --steps 40",
    "puzzle zip examples/zip.txt",
    "puzzle numbrix examples/numbrix.txt",
]
SCRIPT = """\
/* Written by benches/start_order.py, which says why. */
SECTIONS {{
  .text.start : {{
    *crt1.o(.text) *crtbegin*.o(.text) *(.text.main)
{}  }}
}} INSERT BEFORE .text;
"""


def called(words: list[str], folder: str) -> set[str]:
    """The symbols of the Rust functions that the command calls."""
    profile = Path(folder, "profile")
    valgrind = "valgrind --tool=callgrind --demangle=no --compress-strings=no".split()
    subprocess.run([*valgrind, f"--callgrind-out-file={profile}", COMMAND, *words], capture_output=True, check=True)
    return set(re.findall(r"^fn=(_ZN[^'\n]+|_R[^'\n]+)", profile.read_text(), re.MULTILINE))


def pattern(symbol: str) -> str:
    """It leaves out the hashes, which change with the compiler and the dependencies."""
    symbol = re.sub(r"(?<=17h)[0-9a-f]{16}E.*|\.llvm\.\d+$", "", symbol)
    return re.sub(r"Cs[0-9A-Za-z]{8,11}_", "Cs*_", symbol) + "*"


def main() -> None:
    patterns: dict[str, None] = {}
    with tempfile.TemporaryDirectory() as folder:
        questions = []
        for number, (_, text, question, _) in enumerate(races()):
            maze = Path(folder, f"{number}.txt")
            maze.write_text(text)
            questions.append([*question.split(), str(maze)])
        rooms, queries = Path(folder, "rooms.txt"), Path(folder, "queries.txt")
        subprocess.run([COMMAND, *"gen maze --kind rooms --size 65 --out".split(), rooms], check=True)
        queries.write_text("".join(f"{n % 61 + 2} {n % 59 + 2} {n % 53 + 2} {n % 47 + 2}\n" for n in range(500)))
        batch = ["route", str(rooms), "--queries", str(queries)]
        questions += [batch, [*batch, "--diagonal"]]
        for words in [*questions, *map(str.split, EXAMPLES)]:
            symbols = sorted(called(words, folder))
            if not patterns:
                # Without its hash, a name takes in every copy of a generic function, most of them idle.
                patterns = dict.fromkeys(name.partition(".llvm.")[0] + "*" for name in symbols)
            patterns |= dict.fromkeys(map(pattern, symbols))
    lines = "".join(f"    *(.text*.{name})\n" for name in patterns)
    Path("start-order.ld").write_text(SCRIPT.format(lines))


if __name__ == "__main__":
    main()
