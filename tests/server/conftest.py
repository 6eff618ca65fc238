from contextlib import closing

import pytest

from tests.server.evening import Evening


@pytest.fixture
def evening(tmp_path, caplog):
    with closing(Evening(tmp_path)) as evening:
        yield evening
    assert not [record for record in caplog.get_records("call") if record.exc_info], "the server met a fault"
