"""Plays whole games with clocks between two `foible uci` processes, printing a line for each."""

import logging
import sys
import time

import chess
import chess.engine

GAMES = 20
# Generous, because this is a test of the protocol and not of speed.
CLOCK = 120.0
INCREMENT = 1.0
EXPECTED = ("id ", "option ", "uciok", "readyok", "info depth ", "info string seed ", "bestmove ")


class StrayOutput(logging.Handler):
    """Collects every warning from python-chess, and every engine line that is not plain UCI."""

    def __init__(self):
        super().__init__()
        self.lines = []

    def emit(self, record):
        message = record.getMessage()
        _, is_engine_line, line = message.partition(": >> ")
        if record.levelno >= logging.WARNING or (is_engine_line and not line.startswith(EXPECTED)):
            self.lines.append(message)


def play(engines, number):
    board = chess.Board()
    clocks = {chess.WHITE: CLOCK, chess.BLACK: CLOCK}
    while not board.is_game_over(claim_draw=True):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE], black_clock=clocks[chess.BLACK], white_inc=INCREMENT, black_inc=INCREMENT
        )
        started = time.monotonic()
        result = engines[board.turn].play(board, limit, game=number, info=chess.engine.INFO_ALL)
        clocks[board.turn] -= time.monotonic() - started
        assert clocks[board.turn] > 0, f"lost on time in {board.fen()}"
        assert result.move in board.legal_moves, f"{result.move} in {board.fen()}"
        assert result.info["pv"][0] == result.move and "score" in result.info
        clocks[board.turn] += INCREMENT
        board.push(result.move)
    return board


def main(foible):
    stray = StrayOutput()
    chess.engine.LOGGER.addHandler(stray)
    chess.engine.LOGGER.setLevel(logging.DEBUG)
    with (
        chess.engine.SimpleEngine.popen_uci([foible, "uci", "firebrand"]) as maia,
        chess.engine.SimpleEngine.popen_uci([foible]) as stockfish,
    ):
        stockfish.configure({"Bot": "queenmaker"})
        for number in range(GAMES):
            for engine in (maia, stockfish):
                engine.configure({"Seed": str(number), "Human Timing": False})
            maia_color = chess.COLORS[number % 2]
            board = play({maia_color: maia, not maia_color: stockfish}, number)
            outcome = board.outcome(claim_draw=True)
            side = chess.COLOR_NAMES[maia_color]
            print(f"firebrand as {side}: {outcome.result()} by {outcome.termination.name} in {board.ply()} plies")
    assert not stray.lines, stray.lines


if __name__ == "__main__":
    main(sys.argv[1])
