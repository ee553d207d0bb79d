import json
import re

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaigns.importers import MOST_BYTES, read
from checks.refusals import Malformed, TooLarge
from tests.campaigns.importers.files import EXPORT, encoded, imported, npc, pc, peculiarity, refusal, save

DOCUMENTS = [
    pc(items=[peculiarity("Kites", "passion")], effects=[{"name": "Prone", "statuses": ["prone"]}]),
    npc("minion"),
    save(),
]
QUICK = settings(max_examples=300, deadline=None, database=None)

texts = st.sampled_from(["", " ", "\0", "a\ud800", "9" * 5000, "1e999", "-1", "npc"]) | st.text(max_size=5)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.just(10**400) | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)


def places(value):
    """Every container in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def assert_read_or_refused_in_storable_words(content):
    try:
        words = json.dumps(read(content).model_dump(), ensure_ascii=False)
    except Malformed as error:
        words = json.dumps(error.message, ensure_ascii=False)
    assert b"\\u0000" not in words.encode()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows_reads_the_same(encoding):
    export = EXPORT.replace(' encoding="UTF-8"', "").replace("\n", "\r\n")
    assert read(export.encode(encoding)) == imported(EXPORT)
    assert read(json.dumps(save()).encode(encoding)) == imported(save())


def test_a_file_over_the_limit_is_too_large():
    assert imported(encoded(save()).ljust(MOST_BYTES)) == imported(save())
    with pytest.raises(TooLarge):
        read(encoded(save()).ljust(MOST_BYTES + 1))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"\0\0\0\2\0\0\0\6\0N\0a\0o", "export it as XML"),
        (b'{"name": "Nao",\n', "not valid JSON at line 2"),
        (b'{"name": "Ren\xe9"}', "not valid UTF-8"),
        (b'{"strife": ' + b"9" * 5000 + b"}", "too many digits"),
        (b"[" * 100_000, "nested too deeply"),
        ([save()], "a list"),
        ({"name": "Nao"}, "no character"),
        (b"<html/>", "no Paper Blossoms character"),
        (EXPORT[:100], "not valid XML at line 5"),
        (b"<a>" * 100_000, "too many XML elements"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><Character>&b;</Character>', "DOCTYPE"),
        (EXPORT.replace("UTF-8", "runes"), "encoding"),
        (EXPORT.replace("UTF-8", "Shift_JIS"), "encoding"),
        (save(conditions=["Dazed"] * 5000), "more than 2000 entries"),
        (save(name="N\0ao"), "NUL"),
        (save(name="N\ud800ao"), "broken character"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    assert cause in refusal(content)


@seed(5)
@QUICK
@given(st.sampled_from(DOCUMENTS), st.data(), values)
def test_any_value_in_any_place_is_read_or_refused(original, data, value):
    document = json.loads(json.dumps(original))
    container, key = data.draw(st.sampled_from(list(places(document))))
    container[key] = value
    assert_read_or_refused_in_storable_words(encoded(document))


@seed(5)
@QUICK
@given(st.sampled_from(list(re.finditer(r'"[^"]*"', EXPORT))), texts)
def test_any_text_in_any_attribute_is_read_or_refused(attribute, text):
    export = f'{EXPORT[: attribute.start()]}"{text}"{EXPORT[attribute.end() :]}'
    assert_read_or_refused_in_storable_words(export.encode(errors="surrogatepass"))


@seed(5)
@QUICK
@given(st.sampled_from([EXPORT, *DOCUMENTS]), st.integers(0, 700), st.integers(0, 20), st.binary(max_size=4))
def test_a_file_with_damaged_bytes_is_read_or_refused(document, start, lost, added):
    content = encoded(document)
    assert_read_or_refused_in_storable_words(content[:start] + added + content[start + lost :])
