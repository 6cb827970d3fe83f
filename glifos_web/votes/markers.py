"""The markers on the answer cards. Cards that are printed must stay readable: never change one.

They are 60 of the ArUco markers in OpenCV's DICT_5X5_250. Each differs in at least seven cells
from every other and from its own quarter turns, and in six from the mirror image of any of them.
Markers of 4 × 4 cells can be read from a little further, but too many shelves look like one.
"""

MAX_CARDS = 60
USUAL_CARDS = 30

# Cells along one side, with the black border.
CELLS = 7
_INNER = CELLS - 2

# Each card's id in that dictionary, and its cells row by row, with 1 for white.
# static/js/votes/reader/codes.js has the same cells.
MARKERS = (
    (1, 0x01C06E6), (2, 0x1AF0EDD), (4, 0x1AEB524), (6, 0x0D3D7EC), (7, 0x0E2146B),
    (10, 0x13CEE03), (11, 0x1A2DAC0), (12, 0x1E62B11), (13, 0x05E7166), (14, 0x1FCFCA8),
    (16, 0x097A758), (18, 0x0F64DC4), (20, 0x12DDA75), (23, 0x0BA12DE), (24, 0x19CD023),
    (26, 0x1C3CE8B), (31, 0x0368873), (32, 0x040D0CE), (35, 0x07A6FEA), (37, 0x082D101),
    (40, 0x0AD2825), (41, 0x0A52F9E), (47, 0x0F94806), (48, 0x0F59125), (50, 0x11B58E4),
    (52, 0x11E380B), (56, 0x15987F0), (57, 0x1422FDF), (58, 0x14E1227), (62, 0x17CBB86),
    (63, 0x1880A87), (64, 0x19147DD), (67, 0x1B2CDA9), (70, 0x1E76528), (75, 0x098E981),
    (77, 0x141A158), (79, 0x196D12C), (80, 0x1FAD3A2), (81, 0x00922B5), (82, 0x019BCE0),
    (83, 0x00B547C), (89, 0x00FAA0D), (90, 0x01F1F54), (91, 0x038E879), (92, 0x0323B23),
    (95, 0x02E9D8D), (97, 0x03EFDF5), (100, 0x0542F81), (101, 0x055F6C9), (105, 0x05EF65E),
    (107, 0x06013AD), (108, 0x068BC21), (110, 0x06400E2), (111, 0x06DCE3A), (113, 0x089D9FD),
    (115, 0x08A952A), (116, 0x08C277D), (117, 0x09D0612), (118, 0x08EE533), (119, 0x09F04FB),
)  # fmt: skip


def white_cells(card: int) -> list[tuple[int, int]]:
    """The column and row of each, where the black border is column and row 0."""
    _id, code = MARKERS[card - 1]
    bits = f"{code:0{_INNER**2}b}"
    return [(at % _INNER + 1, at // _INNER + 1) for at, bit in enumerate(bits) if bit == "1"]


def marker_turn(card: int) -> int:
    """How many degrees clockwise the marker is printed from edge A.

    It differs from card to card, or the slant of the square would show a neighbor the answer.
    """
    return (card - 1) % 6 * 60
