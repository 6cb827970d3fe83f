"""Answer cards in simulated rooms: how many the reader counts, how quickly, and from how far.

OpenCV is the peer. It comes with the `bench` extra.
"""

from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from statistics import median

import cv2
from playwright.sync_api import sync_playwright

from glifos_web.votes.markers import MARKERS, MAX_CARDS
from tests.bench.card_rooms import FULL_HD, HD, PHOTO, Room
from tests.bench.fake_camera import FakeCamera
from tests.bench.figures import Figure, ratio, timed
from tests.support.answer_cards import print_cards
from tests.support.browsers import launch_chromium
from tests.support.server import Server

# The reader's limits were chosen on rooms from other seeds. Use another one to change them.
SEED = 2026
FRAMES = 10
FRONT_ROW = 2.5
# For each camera: how many rooms, and their back row in meters. Together they hold 3,000 cards.
ROOMS = {FULL_HD: (34, 7), HD: (54, 5), PHOTO: (12, 8)}
CLUTTER_FRAMES = {FULL_HD: 200, HD: 800}
# A camera reaches as far as it counts this share of the cards in a row, and in each row before it.
REACHED, ROOMS_PER_ROW = 95, 3
ROW_STEPS = {FULL_HD: 1, HD: 1, PHOTO: 2}


@dataclass
class Score:
    cards: int = 0
    right: int = 0
    wrong: int = 0
    by_peer: int = 0
    seconds: list = field(default_factory=list)
    peer_seconds: list = field(default_factory=list)

    @property
    def percent(self):
        return 100 * self.right / self.cards

    def add(self, answers, counted):
        """A card that was ever counted wrongly is wrong, and so is one that nobody held."""
        wrong = {card for card, edge in counted if answers.get(card) != edge}
        self.cards += len(answers)
        self.wrong += len(wrong)
        self.right += len({card for card, _edge in counted} - wrong)


def measure(folder):
    cv2.setNumThreads(1)
    peer = opencv_detector()
    wrong = cards = in_clutter = 0
    with Server(folder) as server, sync_playwright() as playwright:
        with closing(launch_chromium(playwright)) as browser:
            printed = print_cards(browser, server.url, MAX_CARDS)
        for camera, (rooms, back_row) in ROOMS.items():
            with closing(FakeCamera(playwright, server.url, folder)) as reader:
                score = scan(reader, camera, printed, (FRONT_ROW, back_row), rooms, peer)
                yield from figures_of(score, camera, back_row)
                wrong, cards = wrong + score.wrong, cards + score.cards
                yield reach(reader, camera, printed, back_row)
                in_clutter += seen_in_clutter(reader, camera)
    yield Figure(f"Counted with a wrong answer, of {cards:,}", wrong, 3, "")
    frames = sum(CLUTTER_FRAMES.values())
    yield Figure(
        f"Cards seen in {frames:,} frames of windows, shelves and shirts", in_clutter, 0, ""
    )


def figures_of(score, camera, back_row):
    detail = f"{score.right} of {score.cards}, OpenCV {score.by_peer}"
    name = f"{camera.name}: cards counted out to {back_row} m"
    yield Figure(name, score.percent, 98, "%", detail, at_least=True)
    if camera is FULL_HD:
        name = f"{camera.name}: cards counted, less those that OpenCV finds"
        yield Figure(name, score.right - score.by_peer, 0, "", at_least=True)
    if camera is not PHOTO:
        name = f"{camera.name}: a frame, against OpenCV on one thread"
        yield ratio(name, median(score.seconds), median(score.peer_seconds), 3)


def scan(reader, camera, printed, rows, rooms, peer=None):
    score = Score()
    for number in range(rooms):
        room = Room(
            [SEED, camera.size[0], *(int(10 * row) for row in rows), number], camera, printed, rows
        )
        if camera is PHOTO:
            photo = room.jpeg()
            frames = [cv2.imdecode(photo, cv2.IMREAD_GRAYSCALE)]
            pictures = [reader.read_photo(photo)]
        else:
            frames = [room.frame() for _ in range(FRAMES)]
            readings = reader.read_frames(frames)
            pictures = [reading["sightings"] for reading in readings]
            score.seconds += [reading["seconds"] for reading in readings]
        score.add(room.answers, reader.count(pictures, is_photo=camera is PHOTO))
        if peer:
            seconds, found = zip(
                *(timed(cards_found, peer, frame) for frame in frames), strict=True
            )
            score.peer_seconds += seconds
            score.by_peer += len(set().union(*found) & set(room.answers))
    return score


def reach(reader, camera, printed, back_row):
    """Moves a row of cards back from the rooms' back row, until too few are counted."""
    step, reached, percents = ROW_STEPS[camera], 0, []
    for meters in count(back_row, step):
        score = scan(reader, camera, printed, (meters, meters), ROOMS_PER_ROW)
        percents.append(f"{meters} m: {score.percent:.0f}%")
        if score.percent < REACHED:
            break
        reached = meters
    name = f"{camera.name}: the furthest row with {REACHED}% counted"
    return Figure(name, reached, back_row, "m", ", ".join(percents), at_least=True)


def seen_in_clutter(reader, camera):
    """Every frame shows another wall, and a single sighting counts."""
    seen = 0
    for first in range(0, CLUTTER_FRAMES.get(camera, 0), FRAMES):
        seeds = ([SEED, camera.size[0], number] for number in range(first, first + FRAMES))
        readings = reader.read_frames([Room(seed, camera).frame() for seed in seeds])
        seen += sum(len(reading["sightings"]) for reading in readings)
    return seen


def opencv_detector():
    """With OpenCV's own settings, and its own cells for the 60 markers."""
    whole = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_250)
    ours = whole.bytesList[[marker_id for marker_id, _code in MARKERS]]
    return cv2.aruco.ArucoDetector(
        cv2.aruco.Dictionary(ours, whole.markerSize, whole.maxCorrectionBits)
    )


def cards_found(peer, frame):
    """OpenCV only has to find a marker in one frame, and is not asked for the edge."""
    _corners, ids, _rejected = peer.detectMarkers(frame)
    return set() if ids is None else {int(each) + 1 for each in ids.flat}
