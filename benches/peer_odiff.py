"""Comparing in odiff. Usage: peer_odiff.py JOB IN OUT. Prints the time without Python's start-up."""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from machine import cores


def main() -> None:
    inputs, odiff = Path(sys.argv[2]), os.environ["ODIFF"]

    def pixels_off(path: Path) -> int:
        # No difference picture is asked for, as none is of fxbatch.
        command = [odiff, str(path), str(inputs / "actual" / path.name), "--parsable-stdout", "--enable-asm"]
        return int(subprocess.run(command, check=False, capture_output=True, text=True).stdout.split(";")[0])

    start = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        found = list(pool.map(pixels_off, sorted((inputs / "expected").iterdir())))
    seconds = time.perf_counter() - start
    version = subprocess.run([odiff, "--version"], check=True, capture_output=True, text=True)
    print(
        json.dumps(
            {"seconds": seconds, "version": (version.stdout + version.stderr).split()[1], "found": found}
        )
    )


if __name__ == "__main__":
    main()
