from contextlib import ExitStack

import pytest

from tests.support.serving import Served

BANK = """new --seed table
hero Lau --player red --alias Vole --str 14 --spd 16 --edu 12 --exp 17 --skill combat=expert --weapon autopistol
hero Mei --player blue --str 12 --spd 16 --edu 10 --exp 10 --skill combat=expert --weapon magnum
scene "The bank"
add thug --as henchman --count 3 --actions 3
villain Kane --str 12 --spd 16 --edu 10 --exp 10 --skill combat=expert --weapon rifle --hidden
set red honour 10
fight
"""


@pytest.fixture
def serve(tmp_path):
    with ExitStack() as stack:
        yield lambda script=BANK, name="campaign": stack.enter_context(
            Served(tmp_path / f"{name}.db", script)
        )


@pytest.fixture
def table(serve):
    return serve()
