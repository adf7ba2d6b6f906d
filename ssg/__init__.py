"""A static site generator for puzzle stories. The `ssg` command is public; these modules are internal."""
