"""Brings the catalogues up to date with the source: `python -m words.extract`."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from words.translator import LANGUAGES

ROOT = Path(__file__).parent.parent
TRANSLATED = tuple(code for code in LANGUAGES if code != "en")
NAME = "name"

_PACKAGES = ("cogs", "words", "renderers")
_HEADER = r"""# Call Break in {name}. Model-translated: see docs/contributors/translating.md.
msgid ""
msgstr ""
"Language: {code}\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""

Phrase = str | tuple[str, str]


def _called(node: ast.expr) -> str:
    """The last word of what is called: `plural` for `_.plural(...)`."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""


def _literals(nodes: list[ast.expr]) -> list[str]:
    return [it.value for it in nodes if isinstance(it, ast.Constant) and isinstance(it.value, str)]


def phrases(source: ast.AST) -> Iterator[Phrase]:
    """Read from the syntax tree, which also holds the calls inside f-strings."""
    for node in ast.walk(source):
        if not isinstance(node, ast.Call):
            continue
        if _called(node) in ("_", "N_", "words"):
            yield from _literals(node.args[:1])
        elif _called(node) == "plural" and (forms := _literals(node.args[:2])):
            one, many = forms
            yield one, many


def _given_name(call: ast.Call | ast.ClassDef) -> list[str]:
    return _literals([it.value for it in call.keywords if it.arg in ("name", "group_name")])


def names(source: ast.AST) -> Iterator[str]:
    """The names of commands, groups and options. Importing the cogs would break the layers."""
    for node in ast.walk(source):
        if isinstance(node, ast.Call) and _called(node) == "Group":
            yield from _given_name(node)
        elif isinstance(node, ast.ClassDef):
            # A group may inherit from one of ours, so its `name=` counts whatever the base.
            if given := _given_name(node):
                yield from given
            elif any(ast.unparse(it).endswith(("Group", "GroupCog")) for it in node.bases):
                yield node.name.lower()
        elif isinstance(node, ast.AsyncFunctionDef):
            calls = {_called(it): it for it in node.decorator_list if isinstance(it, ast.Call)}
            if "command" in calls:
                yield from _given_name(calls["command"]) or [node.name]
                renames = calls["rename"].keywords if "rename" in calls else []
                renamed = {it.arg: it.value for it in renames}
                options = [it.arg for it in node.args.args + node.args.kwonlyargs]
                for option in [it for it in options if it != "self"][1:]:
                    yield from _literals([renamed[option]]) if option in renamed else [option]


def path_of(language: str) -> Path:
    return ROOT / "words" / "catalogues" / f"{language}.po"


def extracted(language: str) -> Catalog:
    """What the source says today, with the translations that are already stored."""
    path = path_of(language)
    stored = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()
    fresh = Catalog(locale=language)
    for file in sorted(it for package in _PACKAGES for it in (ROOT / package).rglob("*.py")):
        source = ast.parse(file.read_bytes())
        for phrase in phrases(source):
            fresh.add(phrase)
        # Discord has no Nepali or Bengali locale to show a name in.
        for name in names(source) if language == "hi" else ():
            fresh.add(name, context=NAME)
    for message in entries(fresh):
        old = stored.get(message.id, message.context)
        if old and old.id == message.id and not old.fuzzy:
            message.string = old.string
    return fresh


def entries(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id]


def untranslated(catalogue: Catalog) -> list[Message]:
    return [
        message
        for message in entries(catalogue)
        if not message.string or (message.pluralizable and not all(message.string))
    ]


def save(language: str, catalogue: Catalog) -> None:
    body = io.BytesIO()
    write_po(body, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)
    # Babel's own header carries the time, which would change the file on every run.
    header = _HEADER.format(name=LANGUAGES[language], code=language)
    path_of(language).write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def main() -> None:
    for language in TRANSLATED:
        catalogue = extracted(language)
        save(language, catalogue)
        print(f"{language}: {len(untranslated(catalogue))} of {len(catalogue)} untranslated")


if __name__ == "__main__":
    main()
