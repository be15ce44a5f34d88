"""The contract's two functions. Their types are described in .foible/wit/plugin.wit."""

import traceback

import wit_world
from componentize_py_types import Err
from taste import score
from wit_world import exports
from wit_world.exports import steps


class Steps(exports.Steps):
    def describe(self) -> list[steps.Descriptor]:
        return [
            steps.Descriptor(
                name="NAME",
                kind=steps.Kind.ATTRACTOR,
                summary="Likes moves to the a- and h-files",
                poles=None,
                needs=steps.Needs(0),
                reads=[],
                writes=[],
                facts=[],
                params=[],
                attributes=[],
            )
        ]

    def run(self, index: int, turn: steps.Turn, candidates: list[steps.Candidate]) -> steps.Output:
        try:
            scores = [score(candidate.move.target) for candidate in candidates]
        except Exception as error:
            # The sandbox has no files, so the traceback is walked without looking up its source.
            places = [f"{frame.f_code.co_filename}:{line}" for frame, line in traceback.walk_tb(error.__traceback__)]
            wit_world.log(" > ".join(places))
            raise Err(f"{error!r} at {places[-1]}") from None
        return steps.Output(values=scores, signals=[], note=None, memory=b"")
