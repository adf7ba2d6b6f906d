"""Story elements: every tag that is not part of a puzzle, and the Markdown that is more than markup."""
