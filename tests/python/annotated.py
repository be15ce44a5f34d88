"""Reads annotated PGN with python-chess, and prints each game's number of plies."""

import sys

import chess.pgn

with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors, game.errors
        nodes = list(game.mainline())
        assert any(node.nags for node in nodes)
        for node in nodes:
            assert node.eval() is not None or node.board().is_checkmate(), node
            assert len(node.parent.variations) == (2 if node.nags else 1), node
        print(len(nodes))
