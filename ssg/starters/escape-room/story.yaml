title: {title}
# author: Your name
# description: One line for search results and link previews.
language: en

# Readers' progress is kept under this id. Leave it as it is.
id: {id}

# When the time is up, the reader is sent to late.md.
timer: {minutes: 10, to: late.md}

# A file whose name begins with _ is not a chapter. This one opens from the Notebook button.
notebook: _notebook.md

variables:
  # Two things to carry. The letter can be examined, which opens _letter.md.
  key: {start: false, inventory: true, hidden: true, label: A small key}
  letter: {start: false, inventory: true, hidden: true, label: A letter, examine: _letter.md}
  # The door's code, which start.md rolls afresh for each game.
  code: {start: 0, hidden: true}
