import pytest

from baraka.api import encoding


def test_ctrl_c_in_the_middle_of_encoding_stays_ctrl_c(monkeypatch):
    def interrupted(_value):
        raise KeyboardInterrupt

    monkeypatch.setattr(encoding, "unpacked", interrupted)
    with pytest.raises(KeyboardInterrupt):
        encoding.encode(object())
