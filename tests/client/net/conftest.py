from tests.support.tls import certificate, trusted  # noqa: F401
