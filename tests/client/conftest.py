from tests.support.fixtures import no_guard, same_deals  # noqa: F401
