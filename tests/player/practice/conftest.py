from tests.support.fixtures import quick_bots  # noqa: F401
