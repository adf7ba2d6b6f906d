"""What the kinds of puzzle share: their contract, their common tags, and their ways with text."""
