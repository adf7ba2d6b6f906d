"""Twine stories: each format is parsed into one small tree, from which our language is written."""
