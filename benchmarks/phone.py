"""What a phone with an empty cache downloads for the table page, with ten finished checks on it."""

from playwright.async_api import async_playwright

from benchmarks import rig
from tests.browser.devices import PHONE
from tests.services import Saikoro, program


async def measure():
    with rig.on_sqlite() as (variables, _), Saikoro(**variables) as server:
        shapes = {"5 players": (5, 5), "30 players, 200 characters": (30, 200)}
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=program("chromium"), args=["--no-proxy-server"])
            rows = [
                [name, *await _first_load(browser, server, *rig.stock(variables, 1, *shape, events=1000))]
                for name, shape in shapes.items()
            ]
    rig.report(["The table page, first load", "Requests", "KB over the wire"], *rows)


async def _first_load(browser, server, campaign):
    context = await browser.new_context(**PHONE)
    token = next(iter(campaign.players.values()))
    await context.add_cookies([{"name": f"seat-{campaign.id}", "value": token, "url": server.url}])
    page, responses, frames = await context.new_page(), [], []
    devtools = await context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: responses.append(event["encodedDataLength"]))
    devtools.on("Network.webSocketFrameReceived", lambda event: frames.append(len(event["response"]["payloadData"])))
    await devtools.send("Network.enable")
    await page.goto(f"{server.url}/c/{campaign.id}/", wait_until="networkidle")
    await page.wait_for_selector("[data-connection=live]")
    await context.close()
    return len(responses), sum(responses + frames) / 1000
