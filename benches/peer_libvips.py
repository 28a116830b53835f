"""The jobs in libvips. Usage: peer_libvips.py JOB IN OUT. Prints the time without Python's start-up."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pyvips  # type: ignore[import-untyped]

from machine import cores


def emboss(image: pyvips.Image) -> pyvips.Image:
    # Staying in 8 bits lets libvips use its vector code, at the price of up to 2 levels of rounding.
    mask = pyvips.Image.new_from_array([[-2, 0, 0], [0, 0, 0], [0, 0, 2]], offset=128)
    return image.bandmean().conv(mask, precision="integer")


JOBS = {"emboss": emboss}


def main() -> None:
    job, inputs, outputs = JOBS[sys.argv[1]], Path(sys.argv[2]), Path(sys.argv[3])
    # A PNG is read and written serially, so the cores are best spent on one file each.
    pyvips.concurrency_set(1)
    pyvips.cache_set_max(0)

    def convert(path: Path) -> None:
        image = pyvips.Image.pngload(str(path), access="sequential")
        job(image).pngsave(str(outputs / path.name), compression=1, keep="none")

    start = time.perf_counter()
    with ThreadPoolExecutor(cores()) as pool:
        list(pool.map(convert, sorted(inputs.iterdir())))
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "version": f"{pyvips.version(0)}.{pyvips.version(1)}"}))


if __name__ == "__main__":
    main()
