"""Reading the character files that other programs write."""

from pydantic import ValidationError

from campaigns.importers import documents, foundry, paper_blossoms
from campaigns.importers.fields import explain
from campaigns.importers.imported import Found, Imported, assemble
from checks.refusals import Malformed, TooLarge

__all__ = ["MOST_BYTES", "Imported", "read", "require_small"]

# Room for the portrait in a Paper Blossoms export. Files without one stay under 200 KB.
MOST_BYTES = 4_000_000

_WHAT_TO_CHOOSE = "Choose a character exported from Foundry VTT (JSON) or Paper Blossoms (XML or JSON)."


def require_small(size: int) -> None:
    if size > MOST_BYTES:
        raise TooLarge(f"The file is over {MOST_BYTES // 1_000_000} MB. Remove the portrait, and export it again.")


def read(content: bytes) -> Imported:
    require_small(len(content))
    try:
        return assemble(_find(content))
    except ValidationError as error:
        raise Malformed(f"{explain(error)} Correct the character, and export it again.") from error


def _find(content: bytes) -> Found:
    match documents.opening(content):
        case b"<":
            return _find_in_xml(documents.parse_xml(content))
        case b"{" | b"[":
            return _find_in_json(documents.parse_json(content))
        case b"":
            raise Malformed(f"The file is empty. {_WHAT_TO_CHOOSE}")
    raise Malformed(
        f"The file does not begin as JSON or XML does. {_WHAT_TO_CHOOSE} A Paper Blossoms save (.pbc) is binary "
        "and cannot be read: open it in Paper Blossoms, and export it as XML."
    )


def _find_in_xml(root: documents.Element) -> Found:
    if root.tag == "Character":
        return paper_blossoms.read_export(root)
    raise Malformed(f"This XML file holds no Paper Blossoms character. {_WHAT_TO_CHOOSE}")


def _find_in_json(document: object) -> Found:
    if not isinstance(document, dict):
        raise Malformed(f"This JSON file holds a list, not one character. {_WHAT_TO_CHOOSE}")
    if paper_blossoms.is_save(document):
        return paper_blossoms.read_save(document)
    if foundry.is_export(document):
        return foundry.read_export(document)
    raise Malformed(f"This JSON file holds no character with rings. {_WHAT_TO_CHOOSE}")
