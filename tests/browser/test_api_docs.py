def test_the_apis_own_page_works_under_the_content_security_policy(chromium, server):
    errors = []
    with chromium.new_context() as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", errors.append)
        assert "default-src 'self'" in page.goto(f"{server}/api/docs").headers["content-security-policy"]

        page.get_by_text("Send Command").click()
        page.get_by_text("Request body").wait_for()
        page.get_by_text("Read Odds", exact=True).click()
        odds = page.locator(".opblock", has=page.locator('[data-path="/api/odds"]'))
        odds.get_by_role("button", name="Try it out").click()
        odds.get_by_placeholder("ring", exact=True).fill("1")
        odds.get_by_placeholder("tn", exact=True).fill("1")
        odds.get_by_role("button", name="Execute").click()
        assert '"success": 0.5' in odds.locator(".live-responses-table .highlight-code").inner_text()
    assert errors == []
