"""XML elements that know their place in the file, which ElementTree's do not."""

from __future__ import annotations

from dataclasses import dataclass, field
from xml.parsers import expat

from ._errors import FormatError

MOST_DEPTH = 200  # the library's 64 levels, each with a label, and room to spare


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    place: str
    children: list[Element] = field(default_factory=list)

    def fault(self, message: str) -> FormatError:
        return FormatError(f"{self.place}: {message}")


def parse(content: str | bytes, source: str) -> Element:
    parser = expat.ParserCreate()
    stack = [Element("", {}, source)]

    def place() -> str:
        return f"{source}:{parser.CurrentLineNumber}:{parser.CurrentColumnNumber + 1}"

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, place())
        if len(stack) > MOST_DEPTH:
            raise element.fault(f"elements are nested more than {MOST_DEPTH} deep")
        stack[-1].children.append(element)
        stack.append(element)

    def refuse_doctype(*_: object) -> None:
        raise FormatError(f"{place()}: a DOCTYPE is not allowed")  # its entities can be bombs

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.StartDoctypeDeclHandler = refuse_doctype
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        where = f"{source}:{error.lineno}:{error.offset + 1}"
        raise FormatError(f"{where}: {expat.ErrorString(error.code)}") from error
    except FormatError:
        raise
    except (LookupError, ValueError) as error:
        raise FormatError(f"{source}: {error}; save the file as UTF-8") from error
    return stack[0].children[0]
