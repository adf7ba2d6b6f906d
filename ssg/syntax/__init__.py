"""Tags in Markdown: finding them, nesting them and reading their options."""
