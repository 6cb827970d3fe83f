"""The markers on the answer cards. Cards that are printed must stay readable: never change one.

They are 60 of the ArUco markers in OpenCV's DICT_4X4_1000. Each differs in at least four cells from
every other, from its own quarter turns, and from the mirror image of any of them.
"""

MAX_CARDS = 60
USUAL_CARDS = 30

# Cells along one side, without the black border.
_CELLS = 4

# Each card's id in that dictionary, and its cells row by row, with 1 for white.
# static/js/votes/reader/codes.js has the same cells.
MARKERS = (
    (7, 0xC4F2), (15, 0x263E), (26, 0xACE4), (40, 0x1718), (44, 0x24E8), (46, 0x2D3F),
    (55, 0x6867), (67, 0x852A), (89, 0x8AAD), (130, 0x0EF2), (134, 0x072F), (141, 0x15C8),
    (148, 0x2853), (153, 0x29B9), (164, 0x391D), (187, 0x3D76), (189, 0x3F17), (212, 0x4E59),
    (219, 0x562B), (221, 0x55C3), (227, 0x6215), (228, 0x61C2), (229, 0x6B20), (244, 0x6EA7),
    (246, 0x6522), (247, 0x6DCB), (253, 0x74D2), (260, 0x7F92), (268, 0x9143), (274, 0x86C4),
    (276, 0x861A), (385, 0xF6C3), (426, 0x112B), (428, 0x1B22), (440, 0x0D8F), (460, 0x288B),
    (488, 0x3A99), (498, 0x2C4A), (513, 0x25D5), (514, 0x259B), (521, 0x2FB3), (537, 0x352E),
    (548, 0x42EB), (555, 0x413A), (562, 0x50AA), (568, 0x5898), (585, 0x444B), (596, 0x4534),
    (607, 0x56F3), (630, 0x6BE3), (634, 0x6175), (635, 0x695F), (642, 0x7AAD), (665, 0x67C8),
    (674, 0x7436), (693, 0x824E), (706, 0x8B28), (711, 0x8932), (732, 0x86E3), (750, 0x94F8),
)  # fmt: skip


def white_cells(card: int) -> list[tuple[int, int]]:
    """The column and row of each, where the black border is column and row 0."""
    _id, code = MARKERS[card - 1]
    bits = f"{code:0{_CELLS**2}b}"
    return [(at % _CELLS + 1, at // _CELLS + 1) for at, bit in enumerate(bits) if bit == "1"]


def marker_turn(card: int) -> int:
    """How many degrees clockwise the marker is printed from edge A.

    It differs from card to card, or the slant of the square would show a neighbor the answer.
    """
    return (card - 1) % 6 * 60
