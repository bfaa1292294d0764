"""The demo: the real bot on simcord. Only this package needs the `demo` extra."""
