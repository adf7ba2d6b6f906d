title: Where the Rain Goes
description: A lesson on the water cycle for ages 8 to 11. Each part opens when the one before is solved.
id: e3a70c58-96b2-4d1f-b6c4-0f8d21a5e937
cover: cycle.svg
gated: true
