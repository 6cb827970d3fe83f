"""The dashboard, the stage, the tutorial and the paper deck."""
