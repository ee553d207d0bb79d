import logging
from urllib.parse import quote
from uuid import uuid4

import pytest

from campaigns.live import keys
from campaigns.table.state import Table
from config.logs import MaskingFormatter


@pytest.mark.parametrize("spell", [str, lambda key: quote(key).replace("~", "%7E")])
def test_a_signed_key_is_masked_wherever_it_stands(spell):
    key = keys.public(Table(str(uuid4())), "check", 1)
    line = MaskingFormatter().format(logging.makeLogRecord({"msg": "GET /any/%s 200", "args": (spell(key),)}))
    assert key.rpartition(".")[2] not in line
    assert line.endswith("*** 200")
