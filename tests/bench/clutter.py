"""Invented walls and clothes that could be taken for markers, as reflectance from 0 to 255."""

import cv2
import numpy as np


def wall(rng, size):
    """Windows, shelves and checked shirts, each seen a little from the side."""
    width, height = size
    image = np.full((height, width), rng.integers(90, 220), np.uint8)
    for thing in (window, shelf, shirt):
        for _ in range(14):
            side = width * np.exp(rng.uniform(np.log(0.015), np.log(0.16)))
            hang(rng, image, thing(rng), rng.uniform((0, 0), size), side)
    return image


def hang(rng, image, thing, center, side):
    """Draws the thing about `side` pixels wide, a little out of square."""
    side = max(round(side), 4)
    thing = cv2.resize(thing, (side, side), interpolation=cv2.INTER_AREA)
    unit = np.float32([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    corners = center + side * (unit * (1, rng.uniform(0.8, 1.3)) + rng.normal(0, 0.03, (4, 2)))
    left, top = np.maximum(corners.min(axis=0), 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0), 0).astype(int)
    patch = image[top:bottom, left:right]
    if patch.size:
        matrix = cv2.getPerspectiveTransform((unit + 0.5) * side, np.float32(corners - (left, top)))
        patch[:] = cv2.warpPerspective(
            thing, matrix, patch.shape[::-1], patch.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )


def window(rng):
    """A dark frame, with panes that show the sky or something dark."""
    panes = rng.choice([25, 255, 255], rng.integers(2, 6, 2))
    return _grid(panes, rng.integers(8, 50), bar=rng.integers(1, 6), frame=rng.integers(4, 22))


def shelf(rng):
    """Dark compartments, of which some hold a light box or books."""
    boards = rng.integers(8, 70)
    boxes = rng.choice([10, 20, 170, 230], rng.integers(3, 7, 2))
    image = _grid(boxes, boards, bar=rng.integers(1, 4), frame=rng.integers(3, 20))
    for _ in range(rng.integers(4)):
        left, top = rng.integers(10, 70, 2)
        image[top : top + 16, left : left + 24] = np.repeat(rng.integers(10, 230, 8), 3)
    return image


def shirt(rng):
    """A chessboard, gingham or tartan."""
    count = rng.integers(4, 14)
    kind = rng.integers(3)
    stripes = rng.integers(0, 2, count) if kind == 2 else np.arange(count) % 2
    weave = np.add.outer(stripes, stripes)
    weave = weave % 2 if kind == 0 else weave / 2
    dark, light = rng.integers(8, 50), rng.integers(120, 235)
    cloth = np.uint8(dark + (light - dark) * weave)
    return cv2.resize(cloth, (120, 120), interpolation=cv2.INTER_NEAREST)


def _grid(cells, color, bar, frame):
    inside = 120 - 2 * frame
    image = cv2.resize(np.uint8(cells), (inside, inside), interpolation=cv2.INTER_NEAREST)
    for lines, count in ((image, cells.shape[0]), (image.T, cells.shape[1])):
        for at in range(1, count):
            start = at * inside // count - bar // 2
            lines[start : start + bar] = color
    return np.pad(image, frame, constant_values=color)
