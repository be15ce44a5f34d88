"""The figures of docs/learning.md. Each bot is a scratch file, whose lessons are forgotten afterwards."""

from .lab import Lab, heading, row

TRAITS = {"attacker": 3, "prefer-knight": -2, "pawn-advancement": 2}
RETRIED_LESSONS = 60


def study(lab: Lab) -> None:
    pupil, games = lab.bot("Pupil", extends="firebrand"), lab.folder / "games.pgn"
    lab.run("arena", pupil, "maia", "--games", 30, "--pgn", games)
    true = {
        (game["number"], ply)
        for game in lab.ask("review", games, "--tier", "low")["games"]
        for ply, move in enumerate(game["moves"])
        if game["white" if move["white"] else "black"]["name"] == "Pupil" and move["grade"] in ("mistake", "blunder")
    }
    heading("Psyche", f"Found, of {len(true)} true errors", "False lessons")
    for psyche in (-100, 0, 100):
        found = {
            (error["game"], error["ply"]) for error in lab.run("study", pupil, games, "--psyche", psyche)["errors"]
        }
        share = len(found & true) / len(true)
        row(psyche, f"{share:.0%} ± {196 * (share * (1 - share) / len(true)) ** 0.5:.0f}", len(found - true))
        lab.ask("lessons", pupil, "--forget", "all")


def loop(lab: Lab) -> None:
    pupil = lab.bot("Pupil", extends="firebrand")
    lab.run("learn", pupil, "--rounds", 1, "--games", 20)
    learnt = lab.ask("lessons", pupil)
    lessons = learnt["lessons"][:RETRIED_LESSONS]

    def repeats() -> int:
        return sum(lab.run("move", pupil, "--fen", lesson["fen"])["move"] == lesson["error"] for lesson in lessons)

    after = repeats()
    lab.ask("lessons", pupil, "--forget", "all")
    print(f"{len(learnt['lessons'])} lessons, with shifts {learnt['shifts']}.")
    print(f"Of the first {len(lessons)}, it repeats {repeats()} without them and {after} with them.")


def fit(lab: Lab) -> None:
    steps: list[dict[str, object]] = [{"use": name, "strength": strength} for name, strength in TRAITS.items()]
    pipeline = [step | {"before": "finishing"} for step in steps]
    games = lab.folder / "games.pgn"
    lab.run("arena", lab.bot("Original", extends="maia", pipeline=pipeline), "maia", "--games", 200, "--pgn", games)
    fitted = lab.ask("fit", games, "--player", "Original", "-o", lab.folder / "fitted.json")
    heading("Trait", "True", "Fitted")
    for found in fitted["traits"]:
        row(f"`{found['use']}`", TRAITS.get(found["use"], 0), f"{found['strength']:+.2f} ± {found['margin']:.2f}")
    print(f"\n{fitted['moves']} moves; temperature {fitted['temperature']}; held out: {fitted['held_out']}")
