from tests.campaigns.views.history.reading import play


def link(person, check):
    return person.read(f"checks/{check}/share")["public_link"]


def test_a_result_pastes_with_its_link_and_hash(party, aiko, server):
    check = play(party.player, aiko, intent="Charm the guard")
    party.player.send("narrate", check=check, text="He smiles")
    last, address = party.gm.events()[-1], f"{server}/c/{party.campaign}/checks/{check}"
    pastes = party.friend.read(f"checks/{check}/share")
    assert [line.rstrip() for line in pastes["markdown"].splitlines()] == [
        "**Doji Aiko: Courtesy (Air), TN 1**",
        "*Charm the guard*",
        "**Success, with 1 bonus success** · 2 successes, 0 opportunities, 1 strife · Dice entered by hand",
        "Kept: success (ring), success and strife (ring)",
        "> He smiles",
        "",
        address,
        f"Event {last['seq']}, hash `{last['hash']}`",
    ]
    assert pastes["bbcode"].startswith("[b]Doji Aiko: Courtesy (Air), TN 1[/b]\n[i]Charm the guard[/i]\n")
    assert f"[quote]He smiles[/quote]\n[url]{address}[/url]" in pastes["bbcode"]


def test_what_a_player_typed_stays_text_in_a_paste(party):
    typed = "@everyone **won** [url=x]y[/url] <@1>\n# {0}"
    pastes = party.gm.read(f"checks/{play(party.player, party.player.create('[b]*'), intent=typed)}/share")
    assert "*@\u200beveryone \\*\\*won\\*\\* \\[url=x\\]y\\[/url\\] \\<@\u200b1\\> \\# {0}*" in pastes["markdown"]
    assert pastes["markdown"].startswith("**\\[b\\]\\*: ")
    assert "[i]@\u200beveryone **won** ［url=x］y［/url］ <@\u200b1> # {0}[/i]" in pastes["bbcode"]


def test_a_public_link_shows_that_check_with_a_preview_and_nothing_else(party, aiko, botan):
    party.gm.send("start_session", name="The duel")
    play(party.friend, botan, intent="Another check")
    check = play(party.player, aiko, intent='Say "no"')
    hashed = party.gm.read(f"checks/{check}/share")["markdown"].splitlines()[-1]
    assert link(party.gm, check) is None
    party.player.send("share", check=check, public=True)

    reply = party.http.get(link(party.friend, check))
    assert '<meta property="og:title" content="Doji Aiko: Courtesy (Air), TN 1">' in reply.text
    assert "1 strife. Say &#34;no&#34;" in reply.text
    for other in ("Another check", "Botan", "Winter Court", "The duel", "Pat", "Kept dice", "/c/", "<script"):
        assert other not in reply.text.replace("<path", "")
    assert "set-cookie" not in reply.headers
    assert "no-store" in reply.headers["Cache-Control"]
    assert party.gm.read(f"checks/{check}/share")["markdown"].endswith(f"{link(party.gm, check)}  \n{hashed}")


def test_a_public_link_to_an_unrolled_check_does_not_show_the_pool(party, aiko):
    party.player.send("share", check=(check := party.player.declare(aiko)), public=True)
    assert "not yet rolled" not in party.http.get(link(party.gm, check)).raise_for_status().text


def test_a_revoked_link_stays_dead_when_the_check_is_shared_again(party, aiko):
    party.player.send("share", check=(check := play(party.player, aiko)), public=True)
    old = link(party.gm, check)
    party.player.send("share", check=check, public=False)
    assert party.http.get(old).status_code == 404
    party.player.send("share", check=check, public=True)
    assert (party.http.get(old).status_code, party.http.get(link(party.gm, check)).status_code) == (404, 200)


def test_no_other_key_opens_a_public_page(party, aiko):
    shared, other = play(party.player, aiko), play(party.player, aiko)
    party.player.send("share", check=shared, public=True)
    for address in (link(party.gm, shared).replace(shared, other), f"/public/{party.invite}", "/public/x"):
        assert party.http.get(address).status_code == 404
