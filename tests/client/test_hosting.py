"""The servers that a client runs for itself, beside those of other windows on the same folder."""

import pytest

from mendikot_client import hosting
from mendikot_player.core.errors import PlayerError
from mendikot_protocol.setup import Setup


async def test_a_second_window_is_sent_to_the_one_with_the_private_tables_but_can_play_locally(tmp_path):
    async with hosting.private_service(tmp_path, Setup()):
        with pytest.raises(PlayerError, match="Another window has the daily deal"):
            hosting.private_service(tmp_path, Setup())
        async with hosting.service(tmp_path, Setup(), True, False, None, False) as local:
            assert local.port
    async with hosting.private_service(tmp_path, Setup()) as again:
        assert again.server_id
