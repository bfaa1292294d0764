"""The computer player for Gin Rummy."""
