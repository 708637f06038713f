"""Which addresses phones can be invited at. The adapters are made up, and no socket opens."""

import ifaddr
import pytest

from webui.lan_listener import local_addresses


def offered(monkeypatch, **addresses):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return local_addresses()


@pytest.mark.parametrize("address", ["100.64.0.1", "100.127.255.254", "10.0.0.5", "172.16.3.4"])
def test_private_and_shared_addresses_are_local(monkeypatch, address):
    assert offered(monkeypatch, wlan0=address) == [address]


@pytest.mark.parametrize("address", ["100.63.255.254", "100.128.0.1", "127.0.0.1", "169.254.7.7"])
def test_others_are_not(monkeypatch, address):
    assert offered(monkeypatch, wlan0=address) == []


def test_the_wifi_comes_before_an_overlay_network(monkeypatch):
    found = offered(monkeypatch, tailscale0="100.70.1.2", other="100.80.1.2", wlan0="172.16.3.4")
    assert found == ["172.16.3.4", "100.80.1.2", "100.70.1.2"]
