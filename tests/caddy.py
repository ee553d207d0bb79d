"""The project's Caddyfile on loopback, with a certificate from a throwaway authority."""

import json
import ssl
import subprocess

import httpx

from tests.services import ROOT, Service, environment, program


class Caddy(Service):
    def __init__(self):
        super().__init__()
        self.domain = f"localhost:{self.port}"
        self.url = f"https://{self.domain}"
        self.upstreams = []

    @property
    def authority(self):
        return self.folder / "caddy/pki/authorities/local/root.crt"

    @property
    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    def client(self):
        return httpx.Client(base_url=self.url, verify=self.trust, trust_env=False, timeout=30)

    def prepare(self):
        self._environment = environment(
            SAIKORO_DOMAIN=self.domain, HOME=self.folder, XDG_DATA_HOME=self.folder, XDG_CONFIG_HOME=self.folder
        )
        adapt = [program("caddy"), "adapt", "--config", ROOT / "Caddyfile"]
        config = json.loads(subprocess.run(adapt, env=self._environment, capture_output=True, check=True).stdout)
        assert config["admin"] == {"disabled": True}
        [server] = config["apps"]["http"]["servers"].values()
        server |= {"listen": [f"127.0.0.1:{self.port}"], "automatic_https": {"disable_redirects": True}}
        [proxy] = server["routes"][0]["handle"][0]["routes"][0]["handle"]
        # Only Docker resolves the name `app`.
        assert proxy.pop("dynamic_upstreams").items() >= {"name": "app", "port": "8000"}.items()
        proxy["upstreams"] = [{"dial": f"127.0.0.1:{each.port}"} for each in self.upstreams]
        config["apps"]["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        config["apps"]["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        (self.folder / "caddy.json").write_text(json.dumps(config))

    def launch(self):
        self.spawn([program("caddy"), "run", "--config", "caddy.json"], env=self._environment)

    def answers(self):
        if not (self.authority.exists() and self.authority.stat().st_size):
            return False
        with self.client() as client:
            return client.get("/healthz").is_success
