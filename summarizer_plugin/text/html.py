"""A page's elements to blocks."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from .blocks import GAP, Block, Role, runs_on, unwrap
from .formulas import formula_text, raised
from .scripts import WIDE, has_cjk
from .templates import FOLD, UNKNOWN_WORDS


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_ROLES = {
    tag: role
    for role, tags in {
        Role.HEADING: "h1 h2 h3 h4 h5 h6 summary dt",
        Role.OTHER: "table figure figcaption center header footer address",
        Role.NOTE: "aside",
        Role.QUOTE: "blockquote",
        Role.ITEM: "li dd",
        None: "p div hr td th section article main details",  # these keep the role around them
    }.items()
    for tag in tags.split()
}
# When one of these is all that its paragraph holds, it says what the paragraph is for.
_STYLES = dict.fromkeys(("em", "i"), Role.NOTE) | dict.fromkeys(("strong", "b"), Role.HEADING)
_STYLES |= dict.fromkeys(("a", "code", "small"), Role.OTHER)
_NOT_TEXT = _names("iframe object svg video audio nav button select textarea rt rp del s strike")
_NOT_TEXT_CLASSES = _names("footnote-ref footnote-reference footnote-definition-label headerlink")
_NOTE_CLASSES = _names("note alert admonition callout")
_FORMULA_CLASSES = _names("math katex katex-display MathJax arithmatex")
_MOST_CELLS = 200
_LINE_NUMBERS = ".gutter, .lnt, .ln, .lineno"
# Most blocks hold only words, links and emphasis, and not just one link or emphasis. These need
# no walk, which is the slow part of reading.
_MOSTLY_PLAIN = _names("p li h1 h2 h3 h4 h5 h6 td th")
_INLINE = r'(?:em|strong|code|(?<![:：]<)(?<![:：] <)a href="[^"]*+")'
_is_plain = re.compile(
    rf'<(\w+)(?: id="[^"]*+")?>(?:<{_INLINE}>[^<]*+</\w+> *+)?[^<\s][^<]*+'
    rf"(?:<(?:{_INLINE}|/(?:a|em|strong|code))>[^<]*+)*+</\1>"
).fullmatch
_WRAP = re.compile(rf"\n(?<=[{WIDE}]\n)\s*+(?=[{WIDE}])")
# 挑戰[1] and a footnote that has no text, but not a[1].
_CITATION = re.compile(r"\[(?:(?<![\x00-+\-/-~]\[)\d{1,2}|\^[\w-]{1,40})\]")
_BASE = re.compile(r"(?:\d|\)|(?<![A-Za-z])[A-Za-z]{1,2})\Z")  # what a power can follow
# A tag before or after a whole sentence leaves it whole.
_NO_LOSS = re.compile(
    rf"(?:^|(?<=[.!?。！？:：]))\s?{UNKNOWN_WORDS}[\s{UNKNOWN_WORDS}]*+(?=[A-Z]|$)"
)


def html_blocks(tree: LexborHTMLParser, most: int, *, keep_lines: bool) -> tuple[list[Block], str]:
    """The blocks, and the text of the code blocks. After `most` elements and blocks,
    the rest is one block.

    With `keep_lines`, a line end in Chinese text may be a break, as its author saw it.
    """
    reader = _Reader(keep_lines)
    if body := tree.css_first("body"):
        reader.read(body, most)
    return reader.blocks, "\n".join(filter(str.strip, reader.code))


class _Reader:
    def __init__(self, keep_lines: bool) -> None:
        self.keep_lines = keep_lines
        self.blocks: list[Block] = []
        self.code: list[str] = []
        self.role = Role.PARAGRAPH
        self.is_folded = False
        # The block that is being read:
        self.parts: list[str] = []
        self.styled: LexborNode | None = None  # the element that it opens with
        self.has_image = self.follows_break = False

    def read(self, body: LexborNode, most: int) -> None:
        # For each open element, its unread children and, for a block, the role to return to.
        stack: list[tuple[Iterator[LexborNode], Role | None]] = [(_children(body), self.role)]
        parts = self.parts
        while stack:
            for node in stack[-1][0]:
                tag = node.tag or ""
                if tag == "-text":
                    if (text := node.text_content) != "\n" or parts:
                        parts.append(text or "")
                elif (most := most - 1) < len(self.blocks):
                    return self._read_rest(node, body)
                elif tag in _MOSTLY_PLAIN and not parts and (text := _plain_text(node)):
                    self._add(text, self._role_within(_ROLES[tag]))
                    self._start_block()
                elif opened := self._open(node, tag):
                    stack.append(opened)
                    break
            else:
                if outer := stack.pop()[1]:
                    self._end_block()
                    self.role = outer
        return None

    def _open(self, node: LexborNode, tag: str) -> tuple[Iterator[LexborNode], Role | None] | None:
        """Deal with an element. If its children are to be read, return them for the stack."""
        if not node.is_element_node:
            return None
        role = _ROLES.get(tag)
        is_block = tag in _ROLES
        if classes := node.attributes.get("class"):
            names = classes.split()
            if not _NOT_TEXT_CLASSES.isdisjoint(names):
                return None
            if not _FORMULA_CLASSES.isdisjoint(names):
                tag = "math"
            elif "highlight" in names and tag in ("div", "figure", "table"):
                tag = "pre"
            elif "caption" in classes or "footnote" in classes:
                role, is_block = Role.OTHER, True
            elif not _NOTE_CLASSES.isdisjoint(names):
                role, is_block = Role.NOTE, True
        if tag == "table" and self._is_large_table(node):
            return None
        if tag in _LEAVES:
            return _LEAVES[tag](self, node)
        if tag in _STYLES:
            if not (self.styled or any(map(str.strip, self.parts[-2:]))):
                self.styled = node
            if tag == "a" and self._is_labelled(node):
                role, is_block = Role.OTHER, True
        if not is_block:
            return None if tag in _NOT_TEXT else (_children(node), None)
        self._end_block()
        outer, self.role = self.role, self._role_within(role)
        return _children(node), outer

    def _role_within(self, role: Role | None) -> Role:
        return role if role and self.role != Role.OTHER else self.role

    def _is_large_table(self, table: LexborNode) -> bool:
        """Read it as one block, or its cells would use up the allowance for the prose after it."""
        if self.role == Role.OTHER or len(table.css("td")) < _MOST_CELLS:
            return False
        self._end_block()
        self._add(" ".join(table.text(separator=" ").split()), Role.OTHER)
        return True

    def _code_block(self, node: LexborNode) -> None:
        self._end_block()
        if node.tag != "pre" or any(each.tag in ("span", "br") for each in node.traverse()):
            for each in reversed(node.css(f"{_LINE_NUMBERS}, br")):
                if each != node:
                    each.replace_with("\n" if each.tag == "br" else "")
        self.code.append(node.text().replace(UNKNOWN_WORDS, "").replace(FOLD, "").strip("\n"))

    def _line_break(self, node: LexborNode) -> None:
        self._end_block()
        self.follows_break = True

    def _image(self, node: LexborNode) -> None:
        self.has_image = True
        if "emoji" in (node.attrs.get("class") or ""):
            self.parts.append(node.attrs.get("alt") or "")

    def _formula(self, node: LexborNode) -> None:
        if node.tag == "div" or node.attrs.get("display") in ("block", "true"):
            self._end_block()
        else:
            self.parts.append(formula_text(node))

    def _superscript(self, node: LexborNode) -> None:
        text = node.text().strip()
        if node.css_first("a") or text.startswith("["):
            return  # a footnote
        if text in ("st", "nd", "rd", "th") or len(text) > 10:
            self.parts.append(text)
        elif self.parts and _BASE.search(self.parts[-1][-3:]) and text[-1:].isalnum():
            self.parts.append(raised(text))

    def _is_labelled(self, link: LexborNode) -> bool:
        """Does the link end a line such as "Download: …"?"""
        colon = self.parts[-1].rstrip()[-1:] if self.parts else ""
        if colon not in (":", "："):
            return False
        after = link.next
        if after is None or after.tag == "br":
            return True
        return colon == "：" and (after.text_content or "").startswith("\n")

    def _end_block(self) -> None:
        if not self.parts:
            return
        text = "".join(self.parts).strip()
        if text:
            self._add(text, self._role_of(text, self.styled) if self.styled else self.role)
        self._start_block()

    def _start_block(self) -> None:
        self.parts.clear()
        self.styled = None
        self.has_image = self.follows_break = False

    def _role_of(self, text: str, node: LexborNode) -> Role:
        role = _STYLES[node.tag or ""]
        applies = self.role in (Role.PARAGRAPH, Role.QUOTE, Role.NOTE) or node.tag == "a"
        if not applies or self.role == Role.HEADING or node.text().strip() != text:
            return self.role
        if self.has_image:
            return Role.OTHER  # a caption
        if role == Role.HEADING and (len(text) > 80 or text.endswith(tuple(".。!！，"))):
            return self.role  # a sentence in bold
        return role

    def _add(self, text: str, role: Role) -> None:
        blocks = self.blocks
        if FOLD in text:
            above, _, text = text.partition(FOLD)
            self._add(above.strip(), role)
            if not self.is_folded:
                blocks[:] = [Block(block.text, block.role, True) for block in blocks]
            text, self.is_folded = text.replace(FOLD, "").strip(), True
        if UNKNOWN_WORDS in text:
            text = _NO_LOSS.sub("", text).replace(UNKNOWN_WORDS, GAP).strip()
        if "[" in text:
            text = _CITATION.sub("", text).strip()
        if not text:
            return
        if self.follows_break and text[0].islower() and blocks and runs_on(blocks[-1].text):
            text = f"{blocks.pop().text} {text}"
        if "\n" in text and not text.isascii() and has_cjk(text):
            short = self.keep_lines and text.count("\n") < 100 + len(text) // 30
            lines = unwrap(text) if short else [_one_line(_WRAP.sub("", text))]
            blocks += [Block(line, role) for line in lines]
        else:
            blocks.append(Block(_one_line(text), role))

    def _read_rest(self, node: LexborNode, body: LexborNode) -> None:
        self._end_block()
        while node.parent and node.mem_id != body.mem_id:  # remove what has been read
            while earlier := node.prev:
                earlier.decompose(recursive=False)
            node = node.parent
        text = body.text(separator=" ").replace(FOLD, "").replace(UNKNOWN_WORDS, "")
        if text := " ".join(text.split()):
            self.blocks.append(Block(text, Role.OTHER))


_LEAVES = {
    "pre": _Reader._code_block,
    "br": _Reader._line_break,
    "img": _Reader._image,
    "math": _Reader._formula,
    "mjx-container": _Reader._formula,
    "sup": _Reader._superscript,
}


def _children(node: LexborNode) -> Iterator[LexborNode]:
    return node.iter(include_text=True)


def _plain_text(node: LexborNode) -> str:
    """The text of a block that needs no walk, or else nothing."""
    child = node.first_child
    if child and not child.next and (text := child.text_content):
        return text.strip()
    return node.text().strip() if _is_plain(node.html or "") else ""


def _one_line(text: str) -> str:
    text = text.replace("\n", " ")
    # Splitting is slow, and is needed only for runs of spaces or unusual ones.
    return text if "  " not in text and text.isprintable() else " ".join(text.split())
