"""Remove what static-site generators and blog engines would have consumed."""

import re

_CODE_TAG = re.compile(
    r"\{[{%][<%-]? *(?:/ *|end)?(?:highlight|codeblock|code_block|mermaid|katex|math)\b"
)
# Inline code comes first: a tag shown there is the post's subject, not markup.
_TAG = re.compile(
    r"`[^`\n]{1,200}+`"
    r"|\{%-? *comment *-?%\}(?s:.*?)(?:\{%-? *endcomment *-?%\}|\Z)"
    r"|\{\{[<%] *comment *[>%]\}\}(?s:.*?)(?:\{\{[<%] */ *comment *[>%]\}\}|\Z)"
    r"|\{\{[^{}]{0,2000}+\}\}|\{%[^{}]{0,2000}(?<=%)\}"  # Hugo, Liquid, Jinja
    r"|\{(?::|#|\.[a-z]|(?:width|height|target)=)[^{}\n]{0,200}+\}"  # attribute lists
    r"|\$\$[^$]{1,2000}+\$\$"  # display mathematics
    r"|\[(?:TOC|toc|\[toc\]|\[TOC\]|\^[\w-]{1,40}+(?!\]:)|![A-Za-z]{3,9}+)\](?!\()"
    r"|\[/?(?:caption|gallery|embed|video|audio)(?: \w+=[^\[\]]{0,500}+)?\](?![(\[:])"  # WordPress
    r"|\n(?::::|!!! )[^\n]*+"  # the fences of call-out boxes
    r"|\n(?:import [^\n]{1,200} from ['\"][^\n]*+)"  # MDX
)


def strip_templates(source: str, code_fence: tuple[str, str]) -> str:
    """Drop template tags. Tags that enclose code become `code_fence`."""

    def replace(match: re.Match[str]) -> str:
        tag = match[0]
        if tag[0] == "`":
            return tag
        if code := _CODE_TAG.match(tag):
            return code_fence["/" in code[0] or "end" in code[0]]
        if tag.startswith(("[caption", "[/caption")):
            return "</figure>" if "/" in tag[:2] else "<figure>"
        return "\n" if tag[0] == "\n" else ""

    return _TAG.sub(replace, "\n" + source)
