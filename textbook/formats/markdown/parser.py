"""CommonMark with tables, footnotes, definition lists, and this package's rules."""

from collections.abc import Sequence
from functools import partial
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from textbook.errors import Refusal
from textbook.formats import limits
from textbook.formats.markdown import blocks, inline
from textbook.formats.markdown.fences import render_fence

Env = dict[str, Any]


def render(text: str, env: Env) -> str:
    """A piece of a page, such as a note or an option, which may use the page's link references."""
    context = env["context"]
    if context.depth >= limits.INCLUDES:
        raise Refusal(f"{context.file}: directives are nested more than {limits.INCLUDES} deep.")
    context.depth += 1
    html = PARSER.render(text, {"context": context, "references": env.get("references", {})})
    context.depth -= 1
    return html.strip()


def _fence(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Env) -> str:
    token, context = tokens[index], env["context"]
    if token.map and not context.depth:
        context.line = token.map[0] + 1
    return render_fence(token.info, token.content, context, partial(render, env=env))


def _image(self: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Env) -> str:
    """Its caption waits in `title`. Quarto writes the caption where others write the alt text."""
    token = tokens[index]
    attributes = token.meta.get("attributes", "")
    words = self.renderInline(token.children or [], options, env)
    caption = PARSER.renderInline(str(token.attrGet("title") or ""), {"context": env["context"]})
    if env["context"].dialect == "quarto":
        caption = words or caption
    alt = inline.attribute(attributes, "fig-alt") or self.renderInlineAsText(
        token.children, options, env
    )
    values = {
        "src": token.attrGet("src"),
        "alt": alt,
        "title": caption,
        "id": inline.attribute(attributes, "id"),
    }
    return (
        "<img"
        + "".join(f' {k}="{escape(str(v))}"' for k, v in values.items() if v or k == "alt")
        + ">"
    )


def _parse_inline(state: Any) -> None:
    """As the library's own step, but keeping track of the line for what gets skipped."""
    context = state.env["context"]
    for token in state.tokens:
        if token.type == "inline":
            if token.map and not context.depth and not state.inlineMode:
                context.line = token.map[0] + 1
            token.children = []
            state.md.inline.parse(token.content, state.md, state.env, token.children)


def _build() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 10})
    parser.enable(["table", "strikethrough"]).use(deflist_plugin).use(footnote_plugin)
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote", "list"]}
    parser.block.ruler.before("fence", "formula", blocks.formula_rule)
    parser.block.ruler.before("fence", "colons", blocks.colon_rule, interrupts)
    parser.block.ruler.before("fence", "myst_line", blocks.myst_line_rule, interrupts)
    parser.core.ruler.after("block", "heading_attributes", blocks.heading_attributes_rule)
    parser.core.ruler.at("inline", _parse_inline)
    parser.inline.ruler.before("escape", "rewrite", inline.rewrite_rule)
    parser.inline.ruler.before("link", "attributes", inline.attributes_rule)
    parser.add_render_rule("fence", _fence)
    parser.add_render_rule("image", _image)
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # the sanitiser decides
    return parser


PARSER = _build()
