"""`python -m tests.benchmarks NAME [ARGUMENT...]` runs one benchmark, and no name lists them.

`python -m tests.benchmarks smallest` runs each at its smallest size, to show that it still works.
"""

import ast
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).parent
SMALLEST = {
    "soak": "0.001",
    "live": "--seconds 14",
    "phone": "--seconds 2",
    "tables": "--tables 1 --seconds 2 --cameras 0",
    "magnets": "1",
    "board": "0 --views 5 --lenses 1",
    "records": "20 --only collection",
    "shelves": "--cards 8 --matches 50",
    "drills": "1 1",
    "rules": "1",
    "reading": "2",
    "belief": "1 1 quick",
    "faces": "11 --cards 8",
    "file_kills": "1",
    "fuzzing": "0.2",
    "kills": "1",
    "scanning": "drawn 1",
    "toys": "100 1",
    "weights": "1 1",
}


def command(name, arguments):
    return [sys.executable, "-m", f"{__package__}.{name}", *arguments]


def works(name):
    began = time.monotonic()
    done = subprocess.run(command(name, SMALLEST[name].split()), capture_output=True, text=True, check=False)
    failure = f"failed\n{done.stdout}{done.stderr}" if done.returncode else "works"
    print(f"{name}, {time.monotonic() - began:.0f} s: {failure}", flush=True)
    return not done.returncode


def main(name="", *arguments):
    if name in SMALLEST:
        return subprocess.call(command(name, arguments))
    if name == "smallest":
        if left_out := {path.stem for path in HERE.glob("[a-z]*.py")} - {*SMALLEST, "process"}:
            return f"No smallest size is given for {', '.join(sorted(left_out))}"
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            return not all(list(pool.map(works, arguments or SMALLEST)))
    print(__doc__)
    for each in sorted(SMALLEST):
        about = ast.get_docstring(ast.parse((HERE / f"{each}.py").read_text(encoding="utf-8")))
        print(f"{each:<11}{about.splitlines()[0]}")
    return f"There is no benchmark called {name!r}" if name else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
