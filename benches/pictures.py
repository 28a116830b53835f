"""Makes the benchmark's inputs, and compares its outputs."""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import numpy as np
from PIL import Image

SCENE = Path(__file__).resolve().parent.parent / "testdata" / "scene.png"
WIDTH, HEIGHT = 1920, 1080
# In levels. Without grain the scene repeats exactly along a row, and compresses as no photo does.
GRAIN = 1.5


def make_photos(folder: Path, count: int, photos: Path | None) -> None:
    """Fills `folder` with different full-HD pictures, tiled from `photos` or from the scene."""
    paths = sorted(photos.glob("*")) if photos else [SCENE]
    suffixes = {".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"}
    tiles = [Image.open(path).convert("RGB") for path in paths if path.suffix.lower() in suffixes]
    if not tiles:
        raise SystemExit(f"no photos in {photos}")

    def make(seed: int) -> None:
        random = np.random.default_rng(seed)
        picture = mosaic(tiles, random)
        if not photos:
            grainy = np.asarray(picture) + random.normal(0.5, GRAIN, (HEIGHT, WIDTH, 3))
            picture = Image.fromarray(grainy.clip(0, 255).astype(np.uint8))
        picture.save(folder / f"{seed:02}.png")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(make, range(count)))


def make_pairs(folder: Path, count: int, photos: Path | None) -> None:
    """Fills `expected` with photos, and `actual` with copies in which a few pixels are far off."""
    for side in ("expected", "actual"):
        (folder / side).mkdir()
    make_photos(folder / "expected", count, photos)
    for seed, path in enumerate(sorted((folder / "expected").iterdir())):
        random, pixels = np.random.default_rng(seed), np.array(Image.open(path))
        pixels[random.integers(HEIGHT, size=5), random.integers(WIDTH, size=5)] ^= 128
        Image.fromarray(pixels).save(folder / "actual" / path.name)


def mosaic(tiles: list[Image.Image], random: np.random.Generator) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT))
    shuffled = cycle(tiles[index] for index in random.permutation(len(tiles)))
    row_height = min(tile.height for tile in tiles)
    narrowest = min(tile.width for tile in tiles)
    for y in range(-int(random.integers(row_height)), HEIGHT, row_height):
        x = -int(random.integers(narrowest))
        while x < WIDTH:
            tile = next(shuffled)
            picture.paste(tile, (x, y))
            x += tile.width
    return picture


def largest_difference(ours: Path, theirs: Path) -> int:
    """The most that any channel differs between two folders of pictures, in levels."""
    names = sorted(path.name for path in ours.iterdir())
    if not names or names != sorted(path.name for path in theirs.iterdir()):
        raise SystemExit(f"{ours.name} and {theirs.name} did not write the same files")
    largest = 0
    for name in names:
        a, b = (np.asarray(Image.open(side / name).convert("RGBA"), np.int16) for side in (ours, theirs))
        if a.shape != b.shape:
            raise SystemExit(f"{ours.name} and {theirs.name} wrote {name} in different sizes")
        largest = max(largest, int(np.abs(a - b).max()))
    return largest
