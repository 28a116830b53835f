"""Comparing in odiff."""

import os
import subprocess
from pathlib import Path

import peer


def main() -> None:
    (_, inputs, _), odiff = peer.arguments(), os.environ["ODIFF"]

    def pixels_off(path: Path) -> int:
        # No difference picture is asked for, as none is of fxbatch.
        command = [odiff, str(path), str(inputs / "actual" / path.name), "--parsable-stdout", "--enable-asm"]
        return int(subprocess.run(command, check=False, capture_output=True, text=True).stdout.split(";")[0])

    version = subprocess.run([odiff, "--version"], check=True, capture_output=True, text=True)
    number = (version.stdout + version.stderr).split()[1]
    peer.report(number, lambda: peer.on_all_cores(pixels_off, sorted((inputs / "expected").iterdir())))


if __name__ == "__main__":
    main()
