"""Parsing JSON and XML that anyone may have written."""

import json
from dataclasses import dataclass, field
from xml.sax import ContentHandler, SAXParseException
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException, sax

from checks.refusals import Malformed

_MARKS_AND_SPACE = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"
_MOST_ELEMENTS = 10_000
_EXPORT_AGAIN = "Export the character again, and upload that file unchanged."


def opening(content: bytes) -> bytes:
    """The first character, which tells JSON from XML. Decoding is left to their parsers."""
    return content.lstrip(_MARKS_AND_SPACE)[:1]


def parse_json(content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise _damaged("JSON", error.lineno, error.colno, error.msg.removesuffix(" at")) from error
    except UnicodeDecodeError as error:
        raise Malformed(f"The file's text is not valid UTF-8 or UTF-16. {_EXPORT_AGAIN}") from error
    except ValueError as error:
        raise Malformed(f"The file holds a number with too many digits. {_EXPORT_AGAIN}") from error
    except RecursionError as error:
        raise Malformed(f"The file is nested too deeply to be a character. {_EXPORT_AGAIN}") from error


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)


class _TreeBuilder(ContentHandler):
    """ElementTree copies a namespace into every name, so a small file could fill the memory. SAX does not."""

    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("", {})]
        self.elements = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.elements += 1
        if self.elements > _MOST_ELEMENTS:
            raise Malformed(f"The file has too many XML elements to be a character. {_EXPORT_AGAIN}")
        element = Element(name, dict(attrs.items()))
        self.open[-1].children.append(element)
        self.open.append(element)

    def endElement(self, name: str) -> None:
        self.open.pop()


def parse_xml(content: bytes) -> Element:
    tree = _TreeBuilder()
    try:
        sax.parseString(content, tree, forbid_dtd=True)
    except SAXParseException as error:
        raise _damaged("XML", error.getLineNumber(), error.getColumnNumber(), error.getMessage()) from error
    except DefusedXmlException as error:
        raise Malformed(f"The file has a DOCTYPE, which a character export does not. {_EXPORT_AGAIN}") from error
    except (LookupError, ValueError) as error:
        raise Malformed(f"The file declares a text encoding that cannot be read. {_EXPORT_AGAIN}") from error
    return tree.open[0].children[0]


def _damaged(language: str, line: int | None, column: int | None, cause: str) -> Malformed:
    return Malformed(f"The file is not valid {language} at line {line}, column {column}: {cause}. {_EXPORT_AGAIN}")
