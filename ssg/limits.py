"""Bounds on input, set well above real use so that a refusal is quick instead of a hang."""

MEGABYTE = 1_000_000

TEXT_FILE_BYTES = 5 * MEGABYTE
LINE_CHARACTERS = 100_000
BLANKS_IN_A_ROW = 1_000
NESTING = 40
MEDIA_FILE_BYTES = 50 * MEGABYTE
