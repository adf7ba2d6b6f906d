title: {title}
# author: Your name
# description: One line for search results and link previews.
language: en

# Results are matched to this quiz by this id. Leave it as it is.
id: {id}

# Every puzzle is a question. Pupils pass with 60%, and their result shows the right answers.
marking: {pass: 60, answers: true}

# The quiz opens at its first page, and has no title screen.
autostart: true

variables:
  # 2-numbers.md rolls these afresh for each pupil.
  spiders: {start: 0, hidden: true}
  ants: {start: 0, hidden: true}
  centimetres: {start: 0, hidden: true}
