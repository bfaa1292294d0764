"""The error that ends a command with a message on what to fix, and no traceback."""


class Problem(Exception):
    status = 2
    """Running the same command again will not help."""


class PassingProblem(Problem):
    status = 1
    """It may work later, so a service manager should try again."""
