"""From tokens to typed elements: what the code of every tag is handed."""
