"""What holds for every test."""

import gc
import os
import sys

from hypothesis import HealthCheck, settings

import catalogues
from mendikot_shared.bots import ONE_THREAD

# This one cannot even be imported without a POSIX terminal.
collect_ignore = ["end_to_end/test_full_screen.py"] if sys.platform == "win32" else []

pytest_plugins = ["tests.support.browser", "tests.support.releases"]

# The same examples on every run, and no verdict that depends on how busy the machine is.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A server under test must not ask the desktop to stay awake. Its processes inherit this.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
os.environ.update(ONE_THREAD)

# The tests start hundreds of processes. With no bytecode kept, each would compile the whole source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False


def pytest_configure(config):
    """An install compiles the catalogues, but one may have been edited since."""
    if not hasattr(config, "workerinput"):
        catalogues.compile_all()


def pytest_collection_finish():
    """What has been loaded by now lasts for the whole run, so the collector need not keep looking at it."""
    gc.freeze()
