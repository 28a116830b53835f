"""The jobs in OpenCV, whose default PNG setting is its quickest."""

from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

import peer

SLOPE = np.array([[-2, 0, 0], [0, 0, 0], [0, 0, 2]], np.float32)
DISC = (np.hypot(*np.mgrid[-3:4, -3:4]) <= 3.2).astype(np.uint8)


def emboss(image: MatLike) -> MatLike:
    grey = cv2.transform(image, np.full((1, 3), 1 / 3))
    return cv2.filter2D(grey, -1, SLOPE, delta=127.5, borderType=cv2.BORDER_REPLICATE)


def outline(image: MatLike) -> MatLike:
    if image.ndim < 3 or image.shape[2] < 4:
        return image
    # Over a black line, the colour is the sprite's weighted colour.
    lined = cv2.cvtColor(image, cv2.COLOR_RGBA2mRGBA)
    return cv2.insertChannel(cv2.dilate(cv2.extractChannel(image, 3), DISC), lined, 3)


def chain(image: MatLike) -> MatLike:
    channels = cv2.split(cv2.GaussianBlur(image, (0, 0), 8, borderType=cv2.BORDER_REPLICATE))
    strongest = cv2.max(cv2.max(channels[0], channels[1]), channels[2])
    gaps = [cv2.subtract(strongest, channel) for channel in channels]
    push = cv2.add(gaps[0], cv2.add(gaps[1], gaps[2]))
    vivid = [
        cv2.subtract(c, cv2.multiply(g, push, scale=4 / 255)) for c, g in zip(channels, gaps, strict=True)
    ]
    dark = [cv2.multiply(channel, channel, scale=1 / 255) for channel in vivid]
    return cv2.merge([cv2.multiply(dark[i - 1], dark[i - 2], scale=1 / 255) for i in range(3)])


JOBS = {"emboss": emboss, "outline": outline, "chain": chain}


def main() -> None:
    job, inputs, outputs = peer.arguments()
    # The cores are best spent on one file each.
    cv2.setNumThreads(1)

    def convert(path: Path) -> None:
        image = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
        if image is None or not cv2.imwrite(str(outputs / path.name), JOBS[job](image)):
            raise SystemExit(f"OpenCV cannot convert {path}")

    peer.report(cv2.__version__, lambda: peer.on_all_cores(convert, sorted(inputs.iterdir())))


if __name__ == "__main__":
    main()
