"""Finding and decoding an author's files."""
