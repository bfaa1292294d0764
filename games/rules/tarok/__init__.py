"""Tarok for two: 54 cards, 22 of them trumps, played from a hand and from face-down piles."""
