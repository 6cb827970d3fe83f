"""A class's stones, and the monuments that they build."""
