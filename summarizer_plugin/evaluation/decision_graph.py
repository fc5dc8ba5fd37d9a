"""`density`'s picture: each sentence at its ρ and δ, as SVG. Centres stand at the top right."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, tostring

from ..methods.density import choose_centres, sentence_cosines, sentence_peaks
from ..text import Document, shorten

_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 690, 60, 400
_LINE = 22
_CENTRE, _OTHER, _GRID = "#b4360b", "#5b7fa6", "#dddddd"


def decision_graph(document: Document) -> str:
    """Centres are numbered and listed below the plot. Pointing at any dot shows its sentence."""
    if not document.sentences:
        raise ValueError("the text has no sentences to draw")
    peaks = sentence_peaks(sentence_cosines(document))
    centres = sorted(choose_centres(peaks).tolist())
    most = max(int(peaks.rho.max()), 1)
    width = 45 if document.language == "zh" else 90  # the characters that fit on a line

    def x(rho: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * rho / most, 1)

    def y(delta: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * delta, 1)

    box = f"0 0 760 {_BOTTOM + 80 + _LINE * len(centres)}"
    svg = _add(None, "svg", xmlns="http://www.w3.org/2000/svg", viewBox=box, role="img")
    svg.set("style", "font: 13px sans-serif")
    heading = shorten(document.title, width) or "Decision graph"
    _add(svg, "title", heading)
    _add(svg, "rect", width="100%", height="100%", fill="white")
    _add(svg, "text", heading, x=_LEFT, y=26, font_weight="bold")
    for rho in range(0, most + 1, most // 10 + 1):
        _add(svg, "path", d=f"M{x(rho)} {_TOP}V{_BOTTOM}", stroke=_GRID)
        _add(svg, "text", str(rho), x=x(rho), y=_BOTTOM + 22, text_anchor="middle")
    for delta in (0, 0.25, 0.5, 0.75, 1):
        _add(svg, "path", d=f"M{_LEFT} {y(delta)}H{_RIGHT}", stroke=_GRID)
        _add(svg, "text", f"{delta:.2f}", x=_LEFT - 12, y=y(delta) + 4, text_anchor="end")
    middle = {"text_anchor": "middle"}
    _add(svg, "text", "ρ: neighbours", x=x(most / 2), y=_BOTTOM + 44, **middle)
    upright = f"translate(18 {y(0.5)}) rotate(-90)"
    _add(svg, "text", "δ: distance to a denser sentence", transform=upright, **middle)

    for index in sorted(range(len(peaks.rho)), key=centres.__contains__):  # centres on top
        colour, radius = (_CENTRE, 6) if index in centres else (_OTHER, 4)
        at = {"cx": x(peaks.rho[index]), "cy": y(peaks.delta[index])}
        dot = _add(svg, "circle", **at, r=radius, fill=colour, opacity=0.8)
        _add(dot, "title", f"{index + 1}. {document.sentences[index]}")
    labels = defaultdict(list)  # centres that nearly coincide share a label
    for line, index in enumerate(centres):
        labels[x(peaks.rho[index]), y(round(peaks.delta[index] * 20) / 20)].append(str(index + 1))
        sentence = f"{index + 1}. {shorten(document.sentences[index], width)}"
        _add(svg, "text", sentence, x=_LEFT, y=_BOTTOM + 80 + _LINE * line, fill=_CENTRE)
    for (left, top), numbers in labels.items():
        _add(svg, "text", ", ".join(numbers), x=left + 10, y=top, fill=_CENTRE)
    return tostring(svg, encoding="unicode")


def _add(parent: Element | None, tag: str, text: str = "", /, **attributes: object) -> Element:
    named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
    element = Element(tag, named) if parent is None else SubElement(parent, tag, named)
    element.text = "".join(filter(str.isprintable, text))  # XML cannot hold control characters
    return element
