"""The manual's examples run, its links lead somewhere, and it leaves out nothing that is public."""

import doctest
import re
import shlex
import tomllib
from functools import cache

import pytest

import referee.rules
import vision
from referee.analysis.solver import solver_is_installed
from referee.cli.arguments import parse
from referee.judge import Status
from referee.settings import TYPES, Settings, parse_settings
from referee.sheet import FoulKind
from tests.support import command
from tests.support.garden_party import party
from tests.support.paths import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))}
MANUAL = "".join(PAGES.values())


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@cache
def source_text():
    patterns = [f"{package}/**/*.py" for package in ("referee", "vision", "calibration", "hardware", "training")]
    paths = [path for pattern in (*patterns, "referee/**/*.js") for path in ROOT.glob(pattern)]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.fixture(autouse=True)
def in_the_projects_folder(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block.split()[2])
def test_a_command_prints_what_is_shown(block):
    if "analyse" in block and not solver_is_installed():
        pytest.skip("bitbully has no wheel for this computer")
    for typed, shown in re.findall(r"\$ referee (.*)\n([^$]*)", block):
        done = command.referee(*shlex.split(typed), PYTHONIOENCODING="utf-8")
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert (done.returncode, doctest.OutputChecker().check_output(shown.strip(), done.stdout.strip(), flags)) == (
            0,
            True,
        ), done


@pytest.mark.parametrize("block", blocks("pycon"), ids=lambda block: block.split()[2])
def test_python_gives_what_is_shown(block):
    assert doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(block, {}, "example", None, 0)).failed == 0


@pytest.mark.parametrize("typed", re.findall(r"^referee (.*)", "".join(blocks("sh")), re.MULTILINE))
def test_a_command_that_needs_a_device_is_at_least_understood(typed):
    assert parse(shlex.split(typed, comments=True)).command == typed.split()[0]


def test_the_settings_shown_are_read_and_are_all_there_are():
    assert Settings() not in [parse_settings(block.encode()) for block in blocks("toml")]
    whole = max(blocks("toml"), key=len)
    assert tomllib.loads(whole).keys() == TYPES.keys()
    assert parse_settings(whole.split("These are the defaults.")[1].encode()) == Settings()


def test_every_flag_name_status_and_foul_is_described():
    flags = re.findall(r'"(--[a-z-]+)"', (ROOT / "referee/cli/arguments.py").read_text(encoding="utf-8"))
    names = [*flags, *vision.__all__, *referee.rules.__all__, *Status, *FoulKind]
    assert [name for name in names if not re.search(f"`{name}[` ]", MANUAL)] == []


def test_the_routes_listed_are_those_served():
    with party() as game:
        paths = game.served.api.get(f"{game.served.url}/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert set(re.findall(r"`((?:GET|PUT|PATCH|POST|DELETE) /\S*)`", MANUAL)) == {*served, "GET /openapi.json"}


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/hosts/*.md")), ids=lambda page: page.name)
def test_what_hosts_are_told_to_tap_is_on_the_pages(page):
    """In their part of the manual, bold is for the pages' own words alone."""
    assert [words for words in re.findall(r"\*\*(.+?)\*\*", PAGES[page]) if f'"{words}"' not in source_text()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_projects_files_that_are_named_exist(page):
    folders = "referee|vision|calibration|hardware|training|benchmarks|scripts|tests|docs|\\.ci"
    paths = re.findall(rf"`((?:{folders})/[\w/.-]+)`", PAGES[page])
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_names_in_the_architecture_are_in_the_code():
    names = re.findall(r"`([A-Za-z_.]+)`", PAGES[ROOT / "docs/architecture.md"])
    parts = {part for name in names if not (ROOT / name).exists() for part in name.split(".")}
    assert sorted(parts - set(re.findall(r"\w+", source_text()))) == []


def test_the_pages_that_the_code_points_to_exist():
    assert [path for path in re.findall(r"docs/[\w/-]+\.md", source_text()) if not (ROOT / path).exists()] == []


def test_every_page_is_in_the_index_and_every_picture_is_shown():
    index = ROOT / "docs/README.md"
    assert [page for page in index.parent.rglob("*.md") if page != index and f"{page.name})" not in PAGES[index]] == []
    assert [picture for picture in ROOT.glob("docs/pictures/*") if f"/{picture.name})" not in MANUAL] == []


def test_every_dependency_has_its_licence_listed():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [
        need for need in needs if f"`{need.split('>')[0]}`" not in PAGES[ROOT / "docs/programmers/dependencies.md"]
    ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = page.parent / (name or page.name)
        headings = re.findall(r"^#+ (.*)", PAGES.get(target.resolve(), ""), re.MULTILINE)
        assert target.exists()
        assert anchor in ("", *(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings))
