import pytest

from doomtable.network import lan_address, url_for
from rules_engine.refusal import Refusal


def test_the_home_network_is_preferred_to_a_container_bridge_or_a_vpn():
    assert lan_address(["127.0.0.1", "172.17.0.1", "10.8.0.2", "192.168.1.20"]) == "192.168.1.20"
    assert lan_address(["127.0.0.1", "172.17.0.1", "10.0.0.7"]) == "10.0.0.7"


def test_a_machine_on_no_network_says_so():
    with pytest.raises(Refusal, match="no network"):
        lan_address(["127.0.0.1", "169.254.3.3"])


def test_an_ipv6_address_goes_in_brackets():
    assert url_for("::1", 8000) == "http://[::1]:8000"
