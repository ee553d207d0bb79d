"""Keeps keys out of the logs."""

import logging
import re

_KEY_IN_A_PATH = re.compile(r"(/api/invites/|/api/claims/|/public/)[^\s'\"]+")


class MaskingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY_IN_A_PATH.sub(r"\1***", super().format(record))
