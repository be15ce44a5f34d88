def score(target: int) -> float:
    """How much the bot likes a move to this square, from -1 to 1. Square 0 is a1 and 63 is h8."""
    return 1.0 if target % 8 in (0, 7) else 0.0
