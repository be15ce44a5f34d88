"""The figures of docs/trainers.md."""

import math
from pathlib import Path

from .lab import Lab, elo, heading, row


def blunder_rate(lab: Lab, games: Path, name: str) -> tuple[float, float]:
    """One player's blunders per move, and its standard error with whole games as the sample."""
    report = lab.ask("review", games, "--tier", "low")
    sides = [game[side] for game in report["games"] for side in ("white", "black")]
    counts = [(side["grades"]["blunder"], sum(side["grades"].values())) for side in sides if side["name"] == name]
    moves = sum(total for _, total in counts)
    rate = sum(blunders for blunders, _ in counts) / moves
    return rate, math.sqrt(sum((blunders - rate * total) ** 2 for blunders, total in counts)) / moves


def trapper(lab: Lab) -> None:
    heading("Maia 1500 against", "It leads Maia by", "Maia's blunders a move")
    for bot in [str(lab.bot("Plain", extends="maia")), "trapper"]:
        games = lab.folder / f"{lab.seed}.pgn"
        match = lab.run("arena", bot, "maia", "--games", 400, "--pgn", games)
        rate, error = blunder_rate(lab, games, "Maia")
        row(Path(bot).stem, elo(match["pairs"][0]["elo"]), f"{100 * rate:.2f}% ± {196 * error:.2f}")


def mirror(lab: Lab) -> None:
    heading("Opponent", "Maia 1500 leads by", "Mirror leads by")
    for rating in (1000, 2000):
        matches = [lab.run("arena", bot, f"maia@{rating}", "--games", 60) for bot in ("maia", "mirror")]
        row(f"Maia {rating}", *(elo(match["pairs"][0]["elo"]) for match in matches))
