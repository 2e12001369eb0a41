"""Installed as a user would, away from the repository, the package has all that it serves."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest

from tests.e2e.load import attack
from tests.support.server import serving

ROOT = Path(__file__).parents[2]
# An attribute of a page, or an import of a module. Other hosts and fragments do not match.
REFERENCE = re.compile(r"""\b(?:src=|href=|(?:from |import[ (])(?=.[./]))["']([^"'#:]+)["']""")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a commit of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run("git", "init", cwd=folder)
    run("git", "add", ".", cwd=folder)
    run("git", *author, "commit", "--no-verify", "--no-gpg-sign", "-m", "Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request, source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("user")
    if request.param == "wheel":
        # By way of the source archive, which must therefore be complete too.
        run(sys.executable, "-m", "build", "--outdir", folder, source)
        (package,) = folder.glob("*.whl")
    else:
        package = f"git+{source.as_uri()}"
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "-c", ROOT / "deploy/constraints.txt", package)
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    with serving(command=[folder / "venv/bin/baraka"], cwd=elsewhere, PYTHONPATH="") as running:
        yield running


def get(server, path):
    response, body = server.send("GET", path)
    assert response.status == 200, path
    return body


def fetch_with_references(server, page):
    fetched, waiting = set(), [page]
    while waiting:
        if (path := waiting.pop()) not in fetched:
            fetched.add(path)
            body = get(server, path)
            # Swagger UI's bundles are whole, and full of strings that look like imports.
            if path == page or (path.endswith(".js") and not path.startswith("/docs/")):
                waiting += [urljoin(path, found) for found in REFERENCE.findall(body.decode())]
    return fetched


def test_it_resolves_an_attack(installed, server):
    request = "POST", "/v1/epsilon/attack", attack("installed")
    response, answer = installed.send(*request)
    assert (response.status, answer) == (200, server.send(*request)[1])


@pytest.mark.parametrize("page", ["/", "/docs"])
def test_it_serves_a_page_and_the_files_that_it_names(installed, page):
    assert {".js", ".css"} <= {Path(path).suffix for path in fetch_with_references(installed, page)}


def test_it_serves_every_static_file_of_the_source(installed, source):
    client, page = (source / "service/baraka/playground" / name for name in ("client.js", "page"))
    assert (
        get(installed, "/client.js") == get(installed, "/static/client.js") == client.read_bytes()
    )
    for file in filter(Path.is_file, page.rglob("*")):
        assert get(installed, f"/static/page/{file.relative_to(page)}") == file.read_bytes()


def test_it_serves_the_spec(installed, server):
    assert json.loads(get(installed, "/openapi.json")) == json.loads(get(server, "/openapi.json"))
