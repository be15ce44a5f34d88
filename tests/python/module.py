"""The Python module, on the program whose path is the first argument."""

import sys
import unittest
from pathlib import Path

import chess

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "python"))
import foible  # noqa: E402

PROGRAM = sys.argv.pop()


def bot(name="maia-raw", **options):
    return foible.Bot(name, program=PROGRAM, **options)


def along_a_game(player, plies):
    board = chess.Board()
    while len(board.move_stack) < plies and not board.is_game_over():
        yield board
        board.push(player.move(board))


class Module(unittest.TestCase):
    def test_a_batch_gives_what_single_calls_do_and_does_not_fill_the_pipes(self):
        with bot(seed=1) as player:
            boards = [board.copy() for board in along_a_game(player, 40)]
        with bot(seed=7) as one, bot(seed=7, threads=3) as other:
            choices = other.batch(boards * 30)
            self.assertEqual(choices[: len(boards)], [one.choose(board) for board in boards])
        self.assertGreater(len({choice.move for choice in choices[:: len(boards)]}), 1)
        for board, choice in zip(boards, choices, strict=False):
            self.assertEqual(set(choice.probabilities), set(board.legal_moves))
            self.assertAlmostEqual(sum(choice.probabilities.values()), 1)

    def test_one_board_may_be_yielded_again_and_again(self):
        with bot(seed=1) as player, bot() as judge:
            counts = [len(choice.probabilities) for choice in judge.batch(along_a_game(player, 3))]
        self.assertEqual(counts[:2], [20, 20])
        self.assertGreater(counts[2], 20)

    def test_the_rating_counts(self):
        board = chess.Board()
        for move in "e4 e5 Qh5 Nc6 Bc4".split():
            board.push_san(move)
        weak, strong = (
            bot("maia", rating=rating).probabilities(board)[board.parse_san("Nf6")] for rating in (600, 2000)
        )
        self.assertGreater(weak, 3 * strong)

    def test_castling_is_spelt_as_each_board_spells_it(self):
        for fen, is_960 in [
            ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq", False),
            ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq", True),
            ("1r3kr1/8/8/8/8/8/8/1R3KR1 w GBgb", True),
        ]:
            board = chess.Board(f"{fen} - 0 1", chess960=is_960)
            with bot("random-mover") as player:
                self.assertEqual(set(player.probabilities(board)), set(board.legal_moves))
                board.push_san("O-O-O")
                self.assertEqual(set(player.probabilities(board)), set(board.legal_moves))

    def test_a_failure_says_why_and_the_bot_goes_on(self):
        with self.assertRaisesRegex(foible.FoibleError, 'no bot "--nobody"'):
            bot("--nobody").move(chess.Board())
        with bot() as player:
            with self.assertRaisesRegex(ValueError, "no legal move"):
                player.move(chess.Board("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"))
            with self.assertRaisesRegex(foible.FoibleError, "king"):
                player.batch([chess.Board("8/8/8/8/8/8/8/R7 w - - 0 1"), chess.Board()])
            self.assertEqual(len(player.probabilities(chess.Board())), 20)


unittest.main()
