"""A player with a perfect memory, who knows nothing but what the screen has shown."""

import re

OPTIONS = {
    "symbol": ["eye", "bird", "vase", "boat", "hand", "snake"],
    "color": ["blue", "green", "yellow", "red"],
}


class Oracle:
    def __init__(self):
        self.row = {}

    def watch(self, labels):
        for label in labels:
            if seen := re.fullmatch(r"Position (\d): (blue|green|yellow|red) (\w+)", label):
                self.row[int(seen[1])] = {"color": seen[2], "symbol": seen[3]}

    def answer(self, heading, right=True):
        asked = re.fullmatch(r"What (symbol|color) is at position (\d)\?", heading)
        expected = self.row[int(asked[2])][asked[1]]
        return expected if right else next(o for o in OPTIONS[asked[1]] if o != expected)
