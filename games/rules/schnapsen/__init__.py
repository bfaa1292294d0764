"""Schnapsen and Sixty-six: tricks and marriages, in a race to 66."""
