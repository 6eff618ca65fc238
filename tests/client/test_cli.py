import pytest

from mendikot_client.cli import main


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--colour"], "unrecognized arguments: --colour"),
        (["--local", "--trump", "hidden"], "choose cut, band, band-ask, open, call or cut-five"),
        (["--local", "--packs", "2"], "four players use one pack"),
        (["--local", "--target", "100"], "from 1 to 99"),
        (["--local", "--bots", "genius"], "easy, family, club, expert"),
        (["--local", "--name", " "], "A name needs"),
        (["--local", "--watch"], "--watch"),
        (["--local", "--players", "4", *["--name", "A"] * 5], "5 people do not fit 4 seats"),
        (["--local", "127.0.0.1"], "not allowed with"),
        (["127.0.0.1:port"], "is not a port"),
        (["127.0.0.1", "--trump", "band"], "--trump is the host's to choose"),
    ],
)
def test_wrong_usage_gets_one_line_and_status_2(arguments, cause, capsys):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert stop.value.code == 2
    assert cause in line
