"""The computer at Schnapsen: it guesses the hidden cards, plays on by habit, and solves the end."""
