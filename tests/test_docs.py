"""The commands, recipes and examples in the docs all run, and so do those of past releases."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

import thinwall
from tests.support import FIXTURES, ROOT, thinwall_command
from thinwall.command import cli
from thinwall.formats.level_file.schema import LevelFile
from thinwall.generation.recipes.recipe import Recipe

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def run_command(line):
    line, _, output = line.partition(" > ")
    _, *words = shlex.split(line, comments=True)
    if words[:1] in (["edit"], ["table"]):  # they wait for a pointer; tests/shipping runs them
        return
    if "--seeds" in words:  # the long runs are for the figures
        words[words.index("--seeds") + 1] = "12"
    if {"export", "check", "styles", "theme", "--version"} & set(words):
        done = CliRunner().invoke(
            cli.thinwall, words, standalone_mode=False, catch_exceptions=False
        )
        code = done.return_value
    else:
        done = thinwall_command(*words, "--tour")
        code = done.returncode
    assert code == 0, f"{line}\n{done.stderr}"
    if output:
        Path(output.split()[0]).write_text(done.stdout)


def pages_with_examples():
    """Return the pages with examples, giving once a page that several releases have alike."""
    pages = [*sorted(FIXTURES.glob("manual-v*/*.md")), *PAGES]
    return list({tuple(blocks(page)): page for page in pages if blocks(page)}.values())


@pytest.mark.linux
@pytest.mark.slow
@pytest.mark.parametrize(
    "page", pages_with_examples(), ids=lambda page: f"{page.parent.name}/{page.name}"
)
def test_a_pages_examples_run_in_order(display, page):
    names = {}
    code = "\n".join(text for language, text in blocks(page) if language == "python")
    if opens_a_window := "arcade.Window(" in code:
        one_frame = os.environ | {"ARCADE_TEST": "1"}
        subprocess.run([sys.executable, "-c", code], env=one_frame, check=True)
    for language, text in blocks(page):
        if language == "python" and not opens_a_window:
            exec(text, names)
        elif language == "text" and page.name == "recipes.md":
            Path("boss.txt").write_text(text)
        elif language == "toml":
            Path(text.split()[1]).write_text(text)  # its first line is "# NAME"
            if text.split()[1] != "tables.toml":  # the recipe after it names that
                assert thinwall.verify(thinwall.generate(1, recipe=text.split()[1])) == []
        elif language == "sh":
            for line in re.findall(r"^thinwall\b.*", text, re.MULTILINE):
                run_command(line)


@pytest.mark.slow
def test_the_manuals_python_passes_mypy_strict():
    files = []
    for page in PAGES:
        if code := [text for language, text in blocks(page) if language == "python"]:
            files.append(Path(f"manual_{page.stem.lower()}.py").resolve())
            files[-1].write_text("\n".join(code), "utf-8")
    done = subprocess.run([sys.executable, "-m", "mypy", *files], cwd=ROOT, capture_output=True)
    assert files and done.returncode == 0, done.stdout.decode()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_recipe_key_and_library_name_is_documented():
    recipes, library = (
        (ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("recipes", "library")
    )
    assert [key for key in Recipe.__struct_fields__ if f"| `{key}` |" not in recipes] == []
    assert [name for name in thinwall.__all__ if name not in library] == []


def test_the_published_schema_is_the_one_that_load_uses():
    assert json.loads((ROOT / "docs/level.schema.json").read_text()) == msgspec.json.schema(
        LevelFile
    )


@pytest.mark.linux
def test_every_name_of_the_arcade_layer_is_documented_and_the_readme_has_its_example(display):
    import thinwall.arcade as layer

    page = (ROOT / "docs/arcade.md").read_text("utf-8")
    names = [*layer.__all__, *(name for name in vars(layer.Cavern) if not name.startswith("_"))]
    assert [name for name in names if not re.search(rf"[`.]{name}\b", page)] == []
    example = (ROOT / "docs/examples/walk.py").read_text("utf-8")
    assert example in PAGES[0].read_text("utf-8") and len(example.splitlines()) <= 30
