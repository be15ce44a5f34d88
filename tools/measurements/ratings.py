"""The figures of docs/ratings.md."""

import json
import os
import resource
import shlex
from statistics import fmean
from typing import Any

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
# With the personalities, these are the bots that quick estimates are checked on.
OTHERS = [
    "club-player",
    "firebrand",
    "gambit-specialist",
    "standard@1100",
    "standard@1900",
    "the-blunderer@1200",
    "time-trouble",
]
# The mean of each one's blitz and rapid ratings.
TOP_MOVE = {1100: 1456, 1500: 1557, 1900: 1697}
ACROSS_VERSIONS = [1200, 1800, 2400]
MOVED_TO = [1000, 2000]
# Two define the scale, and `standard` is one of them with a book. FullFish and ClockFish are the engine's best,
# the rating of `maia-raw` names its network, and `mirror` follows its opponent.
UNLABELLED = ["maia", "stockfish", "standard", "fullfish", "clockfish", "maia-raw", "mirror"]


def ladder(lab: Lab) -> None:
    """Takes a PGN file to keep the games in, so that a run which is cut short resumes."""
    rungs = [f"maia@{rating}" for rating in range(400, 2801, 200)]
    journal = [word for file in lab.only for word in ("--pgn", file)]
    players = lab.run("arena", *rungs, "--neighbours", 2, "--games", 100, *journal)["players"]
    heading("Label", "Games", "Measured")
    for player in players:
        row(f"{player['label']:.0f}", player["games"], elo(player["rating"], sign=""))
    misses = [abs(player["rating"]["value"] - player["label"]) for player in players]
    reach = max(miss - player["rating"]["margin"] for miss, player in zip(misses, players, strict=True))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}; every interval reaches within {max(reach, 0):.0f}.")


def anchors(lab: Lab) -> None:
    """Lichess's maia1, maia5 and maia9 play their network's top move."""
    heading("Network", "Lichess", "On the ladder")
    misses = []
    for network, known in TOP_MOVE.items():
        top = [{"use": "temperature", "with": {"temperature": 0}}]
        bot = lab.bot(f"Top {network}", extends="maia-raw", rating=network, pipeline=top)
        found = lab.run("rate", bot, "--games", 200)["rating"]
        row(network, known, elo(found, sign=""))
        misses.append(abs(found["value"] - known))
    print(f"\nMean distance {sum(misses) / len(misses):.0f}.")


def versions(lab: Lab) -> None:
    """Takes other Stockfish programs. Plain Maia on each plays itself on the usual one."""
    heading("Engine", *map(str, ACROSS_VERSIONS))
    for number, program in enumerate(lab.only):
        leads = []
        for rating in ACROSS_VERSIONS:
            # Over UCI it would wait out its pauses.
            no_pauses = [{"id": "timing", "remove": True}]
            bot = lab.bot(f"Maia {rating}", extends="maia", rating=rating, signals=no_pauses)
            script = lab.folder / f"on-{number}-{rating}"
            command = shlex.join(["env", f"FOIBLE_STOCKFISH={program}", lab.foible, "uci", str(bot)])
            script.write_text(f"#!/bin/sh\nexec {command}\n")
            script.chmod(0o755)
            match = lab.run("arena", f"uci:{script}", bot, "--games", 200, "--depth", 60)
            leads.append(elo(match["pairs"][0]["elo"]))
        row(os.path.basename(program), *leads)


def personalities(lab: Lab) -> None:
    """Rates each by games and quickly. The times are those of the processor, with the engines'."""

    def timed(*args: object) -> tuple[Any, float]:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        found = lab.run("rate", *args)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return found, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    heading("Bot", "Label", "By games", "Quickly", "Seconds for each")
    from_label, from_games, times = [], [], []
    for name in lab.only or PERSONALITIES + OTHERS:
        file = lab.ask("bots", name.partition("@")[0])
        label = int(name.partition("@")[2] or file.get("measured", file["rating"]))
        estimated, fast = timed(name, "--quick")
        if estimated.get("handed_over"):
            played = estimated["rating"]
            row(f"`{name}`", label, elo(played, ""), "hands over", f"{fast:.0f}")
        else:
            games, slow = timed(name)
            played, quick = games["rating"], estimated["rating"]["value"]
            row(f"`{name}`", label, elo(played, ""), f"{quick:.0f}", f"{slow:.0f}, {fast:.0f}")
            from_games.append(abs(played["value"] - quick))
            times.append((slow, fast))
        from_label += [abs(played["value"] - label)] * (name in PERSONALITIES)
    print()
    if from_label:
        print(f"The personalities are on average {fmean(from_label):.0f} from their labels.")
    if times:
        share = sum(fast for _, fast in times) / sum(slow for slow, _ in times)
        print(f"Quick estimates are on average {fmean(from_games):.0f} from games, in {share:.2f} of the time.")


def moved(lab: Lab) -> None:
    """Each personality's lead over plain Maia, with both set to another rating."""
    heading("Bot", *(f"At {rating}" for rating in MOVED_TO))
    misses = []
    for name in lab.chosen(PERSONALITIES):
        matches = [lab.run("arena", f"{name}@{rating}", f"maia@{rating}", "--games", 100) for rating in MOVED_TO]
        leads = [match["pairs"][0]["elo"] for match in matches]
        row(f"`{name}`", *map(elo, leads))
        misses.append([abs(lead["value"]) for lead in leads])
    row("Mean distance", *(f"{fmean(column):.0f}" for column in zip(*misses, strict=True)))


def floor(lab: Lab) -> None:
    heading("Bot", "Games", "Moves over 100 centipawns past the floor at depth 12")
    floored = lab.bot("Floored", extends="maia", floor="recommended")
    for bot in lab.profile(floored, "--games", 60, "--recheck", 12)["bots"]:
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
            # Their strength follows their rating.
            games = 60
            row(f"`{name}`", games, "offset " + elo(lab.run("rate", path, "--fix", "--games", games)["offset"]))
        else:
            # The default bot deserves more games, and those that search deeply can afford fewer.
            games = 120 if name == "firebrand" else {"bestfish": 24, "fullfish": 16}.get(parent, 48)
            found = lab.run("rate", path, "--label", "--games", games)
            row(f"`{name}`", games, "rating " + elo(found["rating"], "") + ", off the ladder" * found["out_of_reach"])
