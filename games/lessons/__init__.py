"""Lessons: their file format, the files themselves, and the runner. See docs/lessons.md."""
