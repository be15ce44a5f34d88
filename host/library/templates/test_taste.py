import unittest

from taste import score


class Taste(unittest.TestCase):
    def test_it_likes_the_edge(self):
        h3, f3 = 23, 21
        self.assertEqual((score(h3), score(f3)), (1.0, 0.0))
