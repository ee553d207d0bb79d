"""The randomness that the rules are handed."""

import secrets

from checks.draw import commitment_to
from checks.refusals import Refusal


def new_id() -> str:
    return secrets.token_hex(8)


class SystemChance:
    def __init__(self, seeds: dict[str, str] | None = None) -> None:
        # By their commitments: those it was given, and those it has picked since.
        self.seeds = seeds or {}

    def id(self) -> str:
        return new_id()

    def nonce(self) -> str:
        return secrets.token_hex(16)

    def commit(self) -> str:
        seed = secrets.token_hex(32)
        self.seeds[commitment := commitment_to(seed)] = seed
        return commitment

    def seed(self, commitment: str) -> str:
        if commitment not in self.seeds:
            raise Refusal("The seed that was promised for this check is lost. Withdraw it, and declare again.")
        return self.seeds[commitment]
