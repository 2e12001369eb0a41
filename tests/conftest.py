import gc
import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from baraka.web.app import create_app
from baraka.web.settings import Settings
from tests.support.server import serving

_UNTIMED = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
_LONG = int(os.environ.get("EXAMPLES", "1500"))
settings.register_profile("seeded", max_examples=60, derandomize=True, **_UNTIMED)
settings.register_profile("long", max_examples=_LONG, derandomize=False, **_UNTIMED)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# A run under `nohup`, or in the background, would hand these on as ignored to every process.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)

# These start processes, or wait for a server's timeouts.
SLOW = ("cli/", "web/test_schemathesis.py", "web/test_heavy.py", "web/test_wire.py")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker("slow")
    # Otherwise the collector walks every test and schema again and again.
    gc.freeze()


@pytest.fixture(scope="session")
def server():
    with serving("--workers", "2") as running:
        yield running


@pytest.fixture(scope="session")
def client():
    return create_app(Settings(access_log=False)).test_client()
