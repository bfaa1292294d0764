"""Piquet: exchange with the talon, declare point, sequences and sets, then play twelve tricks."""
