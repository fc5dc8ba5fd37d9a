"""TeX and MathML in running text."""

import re
import unicodedata
from html import escape

from selectolax.lexbor import LexborNode

from .blocks import GAP

#: Each starts with a literal character, which lets a search skip ahead.
TEX = (
    r"\$\$[^$]{1,2000}+\$\$",
    # As in Pandoc, so that "$5 and $10" stays prose.
    r"\$(?<![\d\\]\$)(?![\s(])[^$\n`<\u3000-\uffef]{1,300}+(?<=[^\s\\(/-])\$(?![A-Za-z\d{])",
    r"\$(?<![\d\\]\$)(?!\d)(?=[^$\n`\\]{0,80}+\\[a-zA-Z])[^$\n`]{1,300}+\$(?![A-Za-z\d])",
    r"\\\\?\((?:[^\\\n]|\\(?!\\?[()])){1,300}+\\\\?\)",
    r"\\\\?\[(?=[^\\^=\]]{0,80}+(?:[=^]|\\[a-zA-Z]))(?:[^\\]|\\(?!\\?[\[\]])){1,2000}+\\\\?\]",
    r"\\begin\{[a-zA-Z*]{1,20}\}",
)
_DELIMITERS = re.compile(r"^(?:\$+(?:latex )?|\\+[(\[])|(?:\$+|\\+[)\]])$")
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_POWER = re.compile(r"\^(?:(\d)|\{([\d+-]+)\})")
_SIGNS = {"times": "×", "cdot": "·", "pm": "±", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"}
_SIGNS |= {"ne": "≠", "neq": "≠", "approx": "≈", "infty": "∞", "lambda": "λ", "log": "log"}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~\n]")
_RAISED = str.maketrans("0123456789+-−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LONGEST_PLAIN = 40


def formula_html(tex: str, *, display: bool) -> str:
    """Its punctuation becomes entities, or Markdown would read `_` and `*` as emphasis."""
    if display:
        return f'\n\n<div class="math">{" ".join(escape(tex).split())}</div>\n\n'
    spelt = _PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", tex)
    return f'<span class="math">{spelt}</span>'


def formula_text(node: LexborNode) -> str:
    """A formula as plain text if it is as simple as "n - 1" or "α²", or else a gap."""
    if source := node.css_first("annotation"):
        text = source.text()
    elif node.css_first("mfrac, msup, msub, msubsup, msqrt, mroot, mover, munder, mtable"):
        return GAP
    else:
        text = node.text()
    if len(text) > 4 * _LONGEST_PLAIN:
        return GAP
    text = _COMMAND.sub(_symbol, _DELIMITERS.sub("", text.strip()))
    text = _POWER.sub(lambda power: raised(power[1] or power[2]), text).strip()
    return text if 0 < len(text) <= _LONGEST_PLAIN and set(text).isdisjoint("\\{}_^") else GAP


def raised(power: str) -> str:
    """
    >>> raised("-6"), raised("k")
    ('⁻⁶', '^k')
    """
    return f"^{power}" if power.strip("0123456789+-−n") else power.translate(_RAISED)


def _symbol(command: re.Match[str]) -> str:
    name = command[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        return _SIGNS.get(name) or unicodedata.lookup(f"GREEK {case} LETTER {name}")
    except KeyError:
        return command[0]
