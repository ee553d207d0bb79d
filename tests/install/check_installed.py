"""Saikoro as a user installs it, away from the checkout. `make test-install` runs this."""

import re
import shutil
import stat
import subprocess
import sys

import pytest

from tests.party import Party, frames_until
from tests.services import ROOT, Saikoro


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def install(venv, source):
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--constraint", ROOT / "constraints.txt", source)


def from_a_wheel(venv, scratch):
    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT)
    install(venv, next(scratch.glob("*.whl")))


def from_a_git_url(venv, scratch):
    install(venv, f"git+{ROOT.as_uri()}")


def as_the_image_does(venv, scratch):
    """The Dockerfile's own build step, on the files that .dockerignore lets through."""
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M):
        if (ROOT / name).exists():
            (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, scratch / name)
    [step] = re.findall(r"^RUN python (.+)", (ROOT / "Dockerfile").read_text(), re.M)
    run("sh", "-c", f"{sys.executable} {step.replace('/opt/saikoro', str(venv))}", cwd=scratch)


@pytest.mark.parametrize("route", [from_a_wheel, from_a_git_url, as_the_image_does])
def test_once_installed_it_serves_pages_static_files_and_sockets(tmp_path, route):
    venv, scratch = tmp_path / "venv", tmp_path / "scratch"
    scratch.mkdir()
    route(venv, scratch)
    shutil.rmtree(scratch)

    with Saikoro(command=[venv / "bin/saikoro"], PYTHONPATH="") as server:
        party = Party(server.http)
        page = party.gm.page().raise_for_status()
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]

        [prefix] = set(re.findall(r'"(/static/\w+/)', page.text))
        static = ROOT / "campaigns/static"
        for file in (each for each in static.rglob("*") if each.is_file()):
            assert server.http.get(f"{prefix}{file.relative_to(static)}").content == file.read_bytes()
        assert server.http.get("/api/docs").is_success

        with party.player.socket(view="html", after=0) as socket:
            check = party.player.declare(party.player.create())
            assert f"check-{check}" in str(frames_until(socket, len(party.gm.events())))

        missing = server.http.get("/nowhere")
        assert (missing.status_code, "DEBUG" in missing.text) == (404, False)
        data = server.variables["SAIKORO_DATA"]
        assert [stat.S_IMODE(path.stat().st_mode) for path in (data, data / "secret.key")] == [0o700, 0o600]
    shutil.rmtree(venv)
