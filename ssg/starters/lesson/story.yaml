title: {title}
# author: Your name
# description: One line for search results and link previews.
language: en

# Readers' progress is kept under this id. Leave it as it is.
id: {id}

# Chapters follow each other in the order of their files' names.
# With this, each opens only when the puzzles in the one before are solved.
gated: true
