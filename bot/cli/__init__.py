"""The `parlour` command: one module for each thing that it does."""
