"""Background jobs, worker processes, rate limits and messages between processes."""
