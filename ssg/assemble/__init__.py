"""Putting chapters together into a checked `Story`."""
