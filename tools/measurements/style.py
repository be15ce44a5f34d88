"""The figures of docs/style.md."""

import math
from pathlib import Path

from .lab import Lab, heading, row

# Each slider's statistic in `foible profile`, and the direction in which +5 should move it.
SLIDERS = {
    "chaos": ("sharpness", 1),
    "complicate": ("sharpness-winning", 1),
    "space-cadet": ("weak-squares-at-home", -1),
    "fort-knox": ("defenders", 1),
    "gambito": ("pawns-offered", 1),
    "trade": ("captures-taken", 1),
    "structure": ("pawn-weaknesses", -1),
    "attacker": ("attacks", 1),
} | {f"prefer-{piece}": (f"{piece}-moves", 1) for piece in ["pawn", "knight", "bishop", "rook", "queen", "king"]}


def sliders(lab: Lab) -> None:
    def styled(plugin: str, strength: int) -> Path:
        steps: list[dict[str, object]] = [{"use": plugin, "strength": strength}, {"use": "hold-strength"}]
        pipeline = [step | {"before": "finishing"} for step in steps]
        return lab.bot(f"{plugin}{strength:+}", extends="maia", budget=100, pipeline=pipeline)

    # At strength 0, every one of them is the plain bot, which is the baseline.
    plugins = lab.chosen(SLIDERS)
    report = lab.profile(*(styled(plugin, strength) for plugin in plugins for strength in (-5, 5)), "--games", 40)
    heading("Slider", "Statistic", "−5", "0", "+5", "d", "Steady")
    for index, plugin in enumerate(plugins):
        key, direction = SLIDERS[plugin]
        low, high = (bot["values"][key] for bot in report["bots"][2 * index : 2 * index + 2])
        means = [low["mean"], report["baseline"]["values"][key]["mean"], high["mean"]]
        squares = sum((end["games"] - 1) * end["deviation"] ** 2 for end in (low, high))
        effect = direction * (means[2] - means[0]) / math.sqrt(squares / (low["games"] + high["games"] - 2))
        steady = "yes" if means == sorted(means, reverse=direction < 0) else "no"
        row(f"`{plugin}`", f"`{key}`", *(f"{mean:#.3g}".rstrip(".") for mean in means), f"{effect:.2f}", steady)


def psyche(lab: Lab) -> None:
    """Ailed's experiment B. The control has the same moods, but a temperature that ignores them."""
    raw: dict[str, object] = {"rating": 1100, "source": {"use": "maia", "calibrate": False}}
    chain = [{"id": "finishing", "remove": True}]
    static = [{"use": "temperature", "with": {"temperature": 0.8}}]
    bots = []
    for name, parent, pipeline in [("chain", "ailed-human", chain), ("static", "maia-raw", static)]:
        for start in (-80, 0, 80):
            signals = [{"use": "psyche", "with": {"start": start}}]
            bots.append(lab.bot(f"{name} {start:+}", extends=parent, signals=signals, pipeline=pipeline, **raw))
    heading("Bot", "Won / drawn / lost", "Score", "Top move")
    for bot in lab.profile(*bots, "--against", "maia-raw@1100", "--games", 300)["bots"]:
        top, games = bot["values"]["top-move"], bot["wins"] + bot["draws"] + bot["losses"]
        agreement = f"{top['mean']:.1f}% ± {1.96 * top['deviation'] / math.sqrt(games):.1f}"
        score = f"{100 * (bot['wins'] + bot['draws'] / 2) / games:.1f}%"
        row(bot["name"], f"{bot['wins']} / {bot['draws']} / {bot['losses']}", score, agreement)
