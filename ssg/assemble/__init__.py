"""Reading a story's chapters, and resolving them into a checked `Story`."""
