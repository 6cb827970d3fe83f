"""Simulated rooms in which a class holds up its answer cards, as a camera sees them.

Lengths are in meters, with x to the right, y down and z away from the camera. Light adds up and is
blurred before the camera's gamma, so white spreads into black as it does in a real picture.
"""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from tests.bench import clutter

CARDS = 30
# In degrees. The view is from side to side.
VIEW, MOST_TILT, MOST_TURN, MOST_PITCH, MOST_ROLL = 70, 25, 15, 5, 2
CAMERA_HEIGHT, CARD_HEIGHT = (0.95, 1.4), (0.85, 1.65)
# From one frame to the next, as standard deviations in meters and degrees.
SHAKE, WOBBLE = 0.003, 1
# Shares of the light: in the room's darkest part, on a card, and what paper and toner give back.
DARKEST, SHADE, PAPER, TONER = 0.25, (0.5, 1), 0.85, (0.04, 0.12)
NOISE, JPEG_QUALITY = (2, 6), 80

_CARD_CORNERS = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]) * (0.116, 0.1005, 0)
_OVERSAMPLING = 3
_X, _Y, _Z = np.eye(3)


@dataclass(frozen=True)
class Camera:
    name: str
    size: tuple[int, int]
    # The range of the Gaussian's standard deviation, in pixels.
    blur: tuple[float, float]

    @property
    def focal_length(self):
        return self.size[0] / 2 / np.tan(np.radians(VIEW / 2))


FULL_HD = Camera("1080p", (1920, 1080), (0.7, 1.3))
HD = Camera("720p", (1280, 720), (0.7, 1.3))
PHOTO = Camera("12-megapixel photo", (4000, 3000), (1, 2.5))


@dataclass
class HeldCard:
    center: np.ndarray
    pose: np.ndarray
    # The light that it gives back, and how much of each pixel it covers.
    texture: np.ndarray


class Room:
    """`printed` is {number: picture}. With none, the room has only its clutter."""

    def __init__(self, seed, camera, printed=None, rows=None):
        self.rng = rng = np.random.default_rng(seed)
        self.camera = camera
        self.blur, self.noise = rng.uniform(*camera.blur), rng.uniform(*NOISE)
        self.height = rng.uniform(*CAMERA_HEIGHT)
        pitch, roll = rng.uniform(-1, 1, 2) * (MOST_PITCH, MOST_ROLL)
        self.aim = _rotation(_Z, roll) @ _rotation(_X, pitch)
        light = cv2.resize(np.float32(rng.random((3, 5))), (64, 36), interpolation=cv2.INTER_CUBIC)
        light = cv2.normalize(light, None, DARKEST, 1, cv2.NORM_MINMAX)
        self.light = cv2.resize(light, camera.size)
        wall = clutter.wall(rng, camera.size)
        self.answers, self.cards = {}, []
        if printed:
            numbers = rng.choice(list(printed), CARDS, replace=False).tolist()
            self.answers = {number: int(rng.integers(6)) for number in numbers}
            for number, center in zip(numbers, self._seats(rows), strict=True):
                self._draw_child(wall, center)
                self.cards.append(self._hold(printed[number], self.answers[number], center))
        self.backdrop = wall * np.float32(1 / 255)

    def jpeg(self):
        """One more picture. Webcams, too, send their frames as JPEG."""
        scene = self.backdrop.copy()
        for card in self.cards:
            self._draw_card(scene, card)
        scene = cv2.GaussianBlur(cv2.multiply(scene, self.light), (0, 0), self.blur)
        start = self.rng.integers(_noise().size - scene.size)
        noise = _noise()[start : start + scene.size].reshape(scene.shape)
        gray = cv2.addWeighted(cv2.sqrt(scene), 255, noise, self.noise, 0, dtype=cv2.CV_8U)
        return cv2.imencode(".jpg", gray, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]

    def frame(self):
        return cv2.imdecode(self.jpeg(), cv2.IMREAD_GRAYSCALE)

    def _project(self, points):
        seen = points @ self.aim.T
        middle = np.divide(self.camera.size, 2)
        return seen[..., :2] / seen[..., 2:] * self.camera.focal_length + middle

    def _seats(self, rows):
        """From the back to the front. Every card is in view, and none hides another."""
        seats, spots, radii = [], np.empty((0, 2)), np.empty(0)
        for depth in np.sort(self.rng.uniform(*rows, CARDS)):
            radius = 0.12 * self.camera.focal_length / depth
            for _ in range(10_000):
                across = self.rng.uniform(-1, 1) * depth * np.tan(np.radians(VIEW / 2))
                seat = np.array([across, self.height - self.rng.uniform(*CARD_HEIGHT), depth])
                spot = self._project(seat)
                margin = min(*spot, *(self.camera.size - spot))
                if margin > 1.4 * radius and all(np.hypot(*(spots - spot).T) > radii + radius):
                    break
            else:
                raise RuntimeError("The room is too small for its cards")
            seats.append(seat)
            spots, radii = np.vstack([spots, spot]), np.append(radii, radius)
        return seats[::-1]

    def _draw_child(self, wall, center):
        meter = self.camera.focal_length / center[2]
        spot = self._project(center)
        chest = spot + meter * np.array([self.rng.uniform(-0.1, 0.1), 0.2])
        clutter.hang(self.rng, wall, clutter.shirt(self.rng), chest, 0.4 * meter)
        head = (int(chest[0]), int(chest[1] - 0.3 * meter))
        cv2.circle(wall, head, int(0.09 * meter), int(self.rng.integers(8, 140)), cv2.FILLED)

    def _hold(self, picture, edge, center):
        """Half of the children face the front wall, and half aim at the camera."""
        rng = self.rng
        facing = _rotation(_Y, np.degrees(np.arctan2(center[0], center[2])) * rng.integers(2))
        direction = rng.uniform(0, 2 * np.pi)
        tilt = _rotation(_X * np.cos(direction) + _Y * np.sin(direction), rng.uniform(0, MOST_TILT))
        turn = _rotation(_Z, -60 * edge + rng.uniform(-MOST_TURN, MOST_TURN))

        white, cover = cv2.split(np.float32(picture) / 255)
        toner = rng.uniform(*TONER)
        shade = np.linspace(*rng.uniform(*SHADE, 2), white.shape[1], dtype=np.float32)
        texture = cv2.merge([(toner + (PAPER - toner) * white) * shade * cover, cover])
        scale = min(_OVERSAMPLING * self.camera.focal_length / center[2] / 2000, 1)
        texture = cv2.resize(texture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return HeldCard(center, facing @ tilt @ turn, texture)

    def _draw_card(self, scene, card):
        pose = card.pose @ _rotation(_Z, self.rng.normal(0, WOBBLE))
        corners = self._project(_CARD_CORNERS @ pose.T + card.center + self.rng.normal(0, SHAKE, 3))
        left, top = np.maximum(corners.min(axis=0), 0).astype(int)
        right, bottom = corners.max(axis=0).astype(int) + 1
        patch = scene[top:bottom, left:right]
        height, width = card.texture.shape[:2]
        matrix = cv2.getPerspectiveTransform(
            np.float32([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5,
            np.float32(corners - (left, top)) * _OVERSAMPLING - 0.5,
        )
        size = patch.shape[::-1]
        large = cv2.warpPerspective(card.texture, matrix, np.multiply(size, _OVERSAMPLING))
        light, cover = cv2.split(cv2.resize(large, size, interpolation=cv2.INTER_AREA))
        patch[:] = np.maximum(patch * (1 - cover) + light, 0)


def _rotation(axis, degrees):
    return cv2.Rodrigues(axis * np.radians(degrees))[0]


@cache
def _noise():
    """Each picture takes another stretch of it, which is quicker than drawing new numbers."""
    return np.random.default_rng(0).standard_normal(14_000_000, np.float32)
