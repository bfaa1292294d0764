"""How a replay, a review and a puzzle look."""
