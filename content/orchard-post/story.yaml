title: The Orchard Post
description: A puzzle chain on paper for six players, none of whom can finish it alone.
id: 5d2f8a31-7c64-4e09-b1d8-93a6e0f4c752
cover: cover.svg
language: en
start: 1-letter.md
player: {name: Friend, tree: 417, fruit: quince}
