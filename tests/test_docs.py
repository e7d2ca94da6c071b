"""The examples in docstrings and in the manual run."""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest

import anymove
from tests.support.command import environment, run
from tests.support.outside import ROOT, module, program

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def sandbox(site):
    """An environment in which pip installs into `site`, with the setuptools that is at hand."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return environment(PATH=path, PYTHONPATH=site, PIP_TARGET=site, PIP_NO_BUILD_ISOLATION=0)


@pytest.mark.slow
def test_docstring_examples():
    names = [module.name for module in pkgutil.walk_packages(anymove.__path__, "anymove.")]
    modules = [importlib.import_module(name) for name in names if ".kernel." not in name]
    results = [
        doctest.testmod(module, optionflags=doctest.ELLIPSIS) for module in [anymove, *modules]
    ]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30


@pytest.mark.slow
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", page.read_text("utf-8"))],
    ids=lambda p: p.name,
)
def test_manual_examples(page, tmp_path):
    env, names = sandbox(tmp_path / "site"), {}
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if file := re.match(r"# (\w+\.\w+)\n", text):
            (tmp_path / file[1]).write_text(text)
            if "import cshogi" in text:
                module("cshogi")
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
            names = session.globs
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                shell = [program("bash"), "-c", command]
                result = subprocess.run(
                    shell, cwd=tmp_path, env=env, capture_output=True, text=True
                )
                assert result.returncode == ("Difference 1 " in expected), result.stderr
                assert doctest.OutputChecker().check_output(
                    expected, result.stdout, doctest.ELLIPSIS
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.slow
def test_the_example_package_is_found_through_its_entry_point(tmp_path):
    package = shutil.copytree(ROOT / "docs/examples/anymove-wildebeest", tmp_path / "package")
    site = tmp_path / "site"
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", package], env=sandbox(site), check=True
    )
    # Each knight gains two camel's leaps.
    result = run("perft", 1, "--piece", "knight=wildebeest", env={"PYTHONPATH": site})
    assert result.stdout == "Nodes searched: 24\n"
