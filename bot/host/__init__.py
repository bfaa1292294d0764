"""The table host that every game shares. It names no game. See docs/design.md."""
