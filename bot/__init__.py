"""The Discord bot. docs/design.md describes its folders, and says which modules are public."""

__version__ = "1.2.0"
