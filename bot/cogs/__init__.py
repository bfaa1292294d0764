"""The slash commands. Every cog defined in the two packages here is loaded."""
