"""Reports on sessions and classes, their downloads, and the simulated classes."""
