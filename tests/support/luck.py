"""Gives each test the same deals, lots and join codes on every run.

With real chance, a rare deal would now and then fail a test, and nobody could repeat it.
"""

import os
from random import Random, SystemRandom

# Any other value tries the tests on other deals.
SEED = os.environ.get("GLIFOS_TEST_SEED", "")


def seed(name, set_attribute=setattr):
    """Tokens and keys stay random: they come from `randbytes`."""
    source = Random(f"{SEED}{name}")
    set_attribute(SystemRandom, "random", lambda _self: source.random())
    set_attribute(SystemRandom, "getrandbits", lambda _self, bits: source.getrandbits(bits))
