"""A newcomer's first minutes: the welcome, Play, open tables, Notify me and challenges."""
