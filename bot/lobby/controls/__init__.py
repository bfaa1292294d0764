"""What each of a table's buttons does."""
