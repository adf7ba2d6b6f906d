title: The Orchard Post
description: A puzzle chain made for paper, where up to nine players share the clues. On screen, you hold them all.
id: 5d2f8a31-7c64-4e09-b1d8-93a6e0f4c752
cover: cover.svg
language: en
start: 1-letter.md
linear: true
player: {name: Friend, tree: 417, fruit: quince}
