title: A First Puzzle
description: One page and one puzzle. Copy it to begin your own.
id: 9b41d6e0-2f7a-4c35-8e12-6a0c5d93b7f4
cover: cover.svg
