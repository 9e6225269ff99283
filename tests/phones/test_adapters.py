"""Which of a laptop's addresses goes into the QR code. The lists are made up, and nothing is bound."""

import pytest

from voiceref.evening.phones import Adapter
from voiceref.phones.adapters import chosen, listed, ranked
from voiceref.problem import Problem

LAPTOPS = {
    "linux": "127.0.0.1 lo | 172.17.0.1 docker0 | 192.168.122.1 virbr0 | 10.8.0.2 tun0 | 10.0.0.23 wlp2s0",
    "macos": "127.0.0.1 lo0 | 100.101.5.6 utun4 | 192.168.64.1 bridge100 | 169.254.3.4 en5 | 172.20.10.3 en0",
    "windows": "192.168.56.1 VirtualBox Host-Only Ethernet Adapter | 172.29.0.1 Hyper-V Virtual Adapter"
    " | 169.254.9.9 Microsoft Wi-Fi Direct Virtual Adapter | 192.168.0.14 Intel(R) Wi-Fi 6 AX201 160MHz",
    "cable": "10.6.0.2 wg0 | 169.254.1.1 wlan0 | 192.168.1.5 enp3s0",
    "both": "192.168.7.2 eth0 | 192.168.1.5 wlan0",
}


def adapters(text):
    return [Adapter(*each.strip().split(" ", 1)) for each in text.split("|")]


@pytest.mark.parametrize("laptop", LAPTOPS)
def test_the_real_network_comes_first_and_the_others_are_offered(laptop):
    known = adapters(LAPTOPS[laptop])
    assert chosen(None, known) == ranked(known)[0].address == known[-1].address
    assert set(ranked(known)) == {adapter for adapter in known if adapter.address != "127.0.0.1"}


@pytest.mark.parametrize(
    "laptop", ["127.0.0.1 lo", "169.254.1.1 wlan0", "93.184.0.9 eth0", "172.17.0.1 docker0", "192.0.0.2 en0"]
)
def test_no_dead_virtual_or_public_address_is_taken_unasked(laptop):
    with pytest.raises(Problem, match="no home network"):
        chosen(None, adapters(laptop))


@pytest.mark.parametrize("wanted", ["0.0.0.0", "192.168.1.6", "table.example", ""])
def test_only_an_address_of_the_laptops_can_be_asked_for(wanted):
    with pytest.raises(Problem, match=r"It has: 192.168.1.5 \(wlan0\), 192.168.7.2 \(eth0\)"):
        chosen(wanted, adapters(LAPTOPS["both"]))


def test_this_machine_lists_its_loopback_which_can_be_asked_for():
    assert chosen("127.0.0.1", listed()) == "127.0.0.1"
