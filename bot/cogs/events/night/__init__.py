"""Games nights. Start at `director.py`. The scoring and seating are in `games/events/`."""
