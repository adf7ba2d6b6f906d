"""From a `Story` to the bytes of its page."""
