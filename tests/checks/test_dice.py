from collections import Counter
from hashlib import sha256
from unittest.mock import Mock

import pytest

from checks import draw
from checks.dice import FACES, count, describe
from checks.skills import SKILLS, approach


@pytest.mark.parametrize(
    ("faces", "symbols"),
    [
        ("r1 s1 s2", (0, 0, 0, 0)),
        ("r2", (0, 0, 1, 1)),
        ("r3 s3 s4 s5", (0, 0, 1, 0)),
        ("r4 s6 s7", (1, 0, 0, 1)),
        ("r5 s8 s9", (1, 0, 0, 0)),
        ("s10", (1, 0, 1, 0)),
        ("r6 s11", (0, 1, 0, 1)),
        ("s12", (0, 1, 0, 0)),
    ],
)
def test_each_face_shows_its_symbols(faces, symbols):
    assert {count([face]) for face in faces.split()} == {symbols}


def test_a_face_can_be_read_aloud():
    assert [describe("r1"), describe("r6")] == ["blank", "explosive success and strife"]


def test_a_skill_and_a_ring_make_an_approach():
    assert len(SKILLS) == 24
    assert [approach("melee", "fire"), approach("labor", "void")] == ["Overwhelm", "Subsist"]


def test_each_die_takes_the_next_word_of_the_seed_and_nonce():
    words = [int(sha256(f"draw:5eed:abc:{i}".encode()).hexdigest()[:8], 16) for i in range(2)]
    assert draw.draw("5eed", "abc", "rs") == [f"r{words[0] % 6 + 1}", f"s{words[1] % 12 + 1}"]


def test_the_four_words_that_would_favour_low_faces_are_skipped(monkeypatch):
    words = iter([2**32 - 1, 2**32 - 4, 2**32 - 5])
    monkeypatch.setattr(draw, "sha256", lambda text: Mock(digest=lambda: next(words).to_bytes(4)))
    assert draw.draw("5eed", "abc", "s") == ["s12"]


def test_every_face_comes_up_about_as_often():
    seen = Counter(draw.draw("5eed", "abc", "s" * 12_000))
    assert all(900 < seen[face] < 1100 for face in FACES["s"])
