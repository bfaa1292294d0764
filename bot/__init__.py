"""The bot, in layers. docs/design.md has the diagram, and says which modules are public."""

__version__ = "1.1.0"
