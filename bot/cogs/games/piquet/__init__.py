"""/piquet, its table and its hands."""
