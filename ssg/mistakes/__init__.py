"""Warnings about Markdown that builds, but is unlikely to be what its author meant."""
