"""A class's stones and monuments, its plans and its experiments."""
