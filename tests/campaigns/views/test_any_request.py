import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from campaigns.views import doors
from campaigns.views.api import api
from tests.party import HOST_KEY, bearer
from tests.random_play import REVOKING

SCHEMA = schemathesis.openapi.from_dict(dict(api.get_openapi_schema(path_prefix="/api/")))
OPERATIONS = [result.ok() for result in SCHEMA.get_all_operations()]


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.label)
def test_no_request_that_the_schema_suggests_is_a_server_error(server, party, operation):
    aiko = party.gm.create()
    check = party.gm.finish(party.gm.declare(aiko, tn=1))
    real = {"id": aiko if "/characters/" in operation.path else check, "invite": party.invite, "seat": party.gm.seat}
    by_host = operation.path.endswith(("/api/campaigns", "/recovery"))
    cases = operation.as_strategy()
    if operation.query or operation.body:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @settings(
        max_examples=20,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(cases, st.booleans())
    def answered(case, with_real_ids):
        if isinstance(case.body, dict) and str(case.body.get("type")) in REVOKING:
            return
        known = {"campaign": party.campaign} | (real if with_real_ids else {})
        case.path_parameters = {name: known.get(name, value) for name, value in (case.path_parameters or {}).items()}
        doors.misses.cache_clear()
        response = case.call(base_url=server, headers=bearer(HOST_KEY if by_host else party.gm.token))
        assert response.status_code < 500, case.as_curl_command()

    answered()
