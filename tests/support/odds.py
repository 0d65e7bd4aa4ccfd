"""Comparing `--odds` with a distribution that icepool has worked out from the rules."""

import pytest


def outcomes(table, line):
    """By target, without the impossible. Asking writes nothing."""
    before = len(table.campaign.journal), table.campaign.at()
    found = table.json(f"{line} --odds")["odds"]
    assert (len(table.campaign.journal), table.campaign.state) == before
    return {each["target"]: {k: p for k, p in each["outcomes"].items() if p} for each in found}


def chances(die):
    exact = {name: float(die.probability(name)) for name in die if die.quantity(name)}
    return pytest.approx(exact, rel=1e-9)
