"""Checks `foible schema` with an independent validator."""

import json
import pathlib
import subprocess
import sys

from jsonschema import Draft202012Validator

VALID = {"format": 1, "name": "Test", "rating": 1500}
RIGHT = [
    VALID,
    {"format": 1, "extends": "firebrand", "floor": None, "pipeline": [{"id": "attacker", "remove": True}]},
    VALID | {"pipeline": [{"use": "mine.wasm#mine", "with": {"any": "thing"}, "when": {"eval": {"min": 0}}}]},
]
WRONG = [
    {"format": 1, "name": "No rating"},
    VALID | {"format": 2},
    VALID | {"ratng": 1500},
    VALID | {"rating": 9000},
    VALID | {"source": {"use": "stokfish"}},
    VALID | {"pipeline": [{"use": "atacker"}]},
    VALID | {"pipeline": [{"use": "psyche"}]},
    VALID | {"pipeline": [{"use": "attacker", "strength": 6}]},
    VALID | {"pipeline": [{"use": "attacker", "when": {"phase": "ending"}}]},
    VALID | {"pipeline": [{"use": "temperature", "strength": 1}]},
    VALID | {"pipeline": [{"use": "temperature", "with": {"temperature": "hot"}}]},
    VALID | {"signals": [{"use": "psyche", "with": {"strat": 0}}]},
]


def main(foible):
    schema = json.loads(subprocess.check_output([foible, "schema"]))
    Draft202012Validator.check_schema(schema)
    validator = Draft202012Validator(schema)
    built_in = [json.loads(path.read_text()) for path in (pathlib.Path(__file__).parents[2] / "bots").glob("*.json")]
    assert built_in
    for bot in built_in + RIGHT:
        validator.validate(bot)
    for bot in WRONG:
        assert not validator.is_valid(bot), bot
    print("ok")


if __name__ == "__main__":
    main(sys.argv[1])
