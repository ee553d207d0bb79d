import random
import socket

# Below the range that outgoing connections draw from, so that a port is still free when its server restarts.
_candidates = iter(random.SystemRandom().sample(range(10_000, 32_000), 2000))


def free_port() -> int:
    for port in _candidates:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    raise OSError("No port is free")
