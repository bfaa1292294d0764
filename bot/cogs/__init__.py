"""The features. Each is a folder with a `setup`, and imports no other feature."""
