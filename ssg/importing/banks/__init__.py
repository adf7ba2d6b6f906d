"""Question banks. Each format is read into the questions of `questions.py`, which become a marked quiz."""
