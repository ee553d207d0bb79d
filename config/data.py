"""The data folder, and the keys that are generated and kept in it."""

import hmac
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def private_folder(path: Path) -> Path:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(
            f"Cannot keep data in {path}: {error.strerror}. Name another folder in SAIKORO_DATA."
        ) from None
    return path


def kept_key(path: Path) -> str:
    if not path.exists():
        # Linking is atomic and never overwrites, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def replace_key(path: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(path)


def derived_key(secret: str, purpose: str) -> str:
    return hmac.new(secret.encode(), purpose.encode(), "sha256").hexdigest()[:40]
