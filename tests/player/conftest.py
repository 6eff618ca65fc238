from tests.support.fixtures import no_guard, quick_bots, same_deals  # noqa: F401
