title: {title}
# author: Your name
# description: One line for search results and link previews.
language: en

# Readers' progress is kept under this id. Leave it as it is.
id: {id}
