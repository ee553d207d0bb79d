from config.proxy import as_forwarded

HEADERS = [
    (b"host", b"127.0.0.1:8000"),
    (b"x-forwarded-for", b"10.9.9.9"),
    (b"x-forwarded-for", b"10.8.8.8, 192.0.2.7"),
    (b"x-forwarded-proto", b"https"),
    (b"x-forwarded-host", b"dice.example.org"),
]


def test_a_tunnel_s_word_on_address_scheme_and_host_is_taken_and_the_client_s_is_not():
    for type, scheme in (("http", "https"), ("websocket", "wss")):
        scope = as_forwarded({"type": type, "client": ["127.0.0.1", 1], "headers": HEADERS})
        assert (scope["client"][0], scope["scheme"]) == ("192.0.2.7", scheme)
        assert dict(scope["headers"])[b"host"] == b"dice.example.org"


def test_a_peer_on_the_internet_is_no_proxy():
    scope = {"type": "http", "scheme": "http", "client": ["1.2.3.4", 1], "headers": HEADERS}
    assert as_forwarded(scope) == scope
