"""The figures of docs/ratings.md."""

import json

from .lab import ROOT, Lab, elo, heading, row

PERSONALITIES = [
    "attacky-mctackerson",
    "captain-entropy",
    "clock-watcher",
    "coffeehouse-hustler",
    "grandmaster-bad-day",
    "norm",
    "overthinker",
    "pawn-chain-gang",
    "spite-check",
    "the-blunderer",
    "the-hoarder",
]
MOVED = ["attacky-mctackerson", "norm", "pawn-chain-gang"]
# Two define the scale, and `standard` is one of them with a book. FullFish and ClockFish are the engine's best,
# the rating of `maia-raw` names its network, and `mirror` follows its opponent.
UNLABELLED = ["maia", "stockfish", "standard", "fullfish", "clockfish", "maia-raw", "mirror"]


def ladder(lab: Lab) -> None:
    rungs = [f"maia@{rating}" for rating in range(400, 2801, 200)]
    players = lab.run("arena", *rungs, "--neighbours", 2, "--games", 150)["players"]
    heading("Label", "Games", "Measured")
    for player in players:
        row(f"{player['label']:.0f}", player["games"], elo(player["rating"], sign=""))
    misses = [abs(player["rating"]["value"] - player["label"]) for player in players]
    reach = max(miss - player["rating"]["margin"] for miss, player in zip(misses, players, strict=True))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}; every interval reaches within {max(reach, 0):.0f}.")


def personalities(lab: Lab) -> None:
    heading("Bot", "Label", "Offset", "Elo against plain Maia")
    misses = []
    for name in lab.chosen(PERSONALITIES):
        file = lab.ask("bots", name)
        label = file.get("measured", file["rating"])
        lead = lab.run("arena", name, f"maia@{label}", "--games", 200)["pairs"][0]["elo"]
        row(f"`{name}`", label, f"{file.get('offset', 0):+}".replace("-", "−"), elo(lead))
        misses.append(abs(lead["value"]))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}; the largest is {max(misses):.0f}.")


def moved(lab: Lab) -> None:
    heading("Bot", "At 1000", "At 2000")
    for name in lab.chosen(MOVED):
        matches = [lab.run("arena", f"{name}@{rating}", f"maia@{rating}", "--games", 200) for rating in (1000, 2000)]
        row(f"`{name}`", *(elo(match["pairs"][0]["elo"]) for match in matches))


def floor(lab: Lab) -> None:
    heading("Bot", "Games", "Moves over 100 centipawns past the floor at depth 12")
    for bot in lab.profile(*lab.chosen(["standard", "captain-entropy"]), "--games", 60, "--recheck", 12)["bots"]:
        past = bot["values"]["past-floor"]
        row(bot["name"], past["games"], f"{past['mean']:.2f}% ± {1.96 * past['deviation'] / past['games'] ** 0.5:.2f}")


def relabel(lab: Lab) -> None:
    """Rates the built-in bots and rewrites their files. Rebuild afterwards."""
    heading("Bot", "Games", "Found")
    for name in lab.chosen(sorted(path.stem for path in (ROOT / "bots").glob("*.json"))):
        path = ROOT / "bots" / f"{name}.json"
        parent = json.loads(path.read_text()).get("extends")
        if name in UNLABELLED:
            continue
        if name in ("trapper", "coach") or parent in ("standard", "stockfish"):
            # Their strength follows their rating. At 2400, a game takes four times as long.
            is_strong = json.loads(path.read_text()).get("rating", 0) >= 2400
            games = 100 if name in PERSONALITIES and not is_strong else 60
            row(f"`{name}`", games, "offset " + elo(lab.run("rate", path, "--fix", "--games", games)["offset"]))
        else:
            # The default bot deserves more games, and those that search deeply can afford fewer.
            games = 120 if name == "firebrand" else {"bestfish": 24, "fullfish": 16}.get(parent, 48)
            found = lab.run("rate", path, "--label", "--games", games)
            row(f"`{name}`", games, "rating " + elo(found["rating"], "") + ", off the ladder" * found["out_of_reach"])
