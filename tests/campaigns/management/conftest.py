from itertools import count

import pytest

from tests.services import Postgres


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def new_storage(request, tmp_path):
    """Variables that name an empty data folder and an empty database of that kind."""
    folders = (tmp_path / f"data-{number}" for number in count())

    def make(kind):
        url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else ""
        return {"SAIKORO_DATA": next(folders), "DATABASE_URL": url}

    return make
