"""Hearts, for four: take no heart and no queen of spades, or else take them all."""
