"""The Seats tab, and the addresses that it offers."""

import ifaddr
import pytest
from playwright.sync_api import expect

from commands.web import panels
from commands.web.addresses import lan_addresses
from tests.support.pages import tap


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ("lo 127.0.0.1/8, tun0 10.8.0.2/24, wlan0 192.168.1.5/24", "192.168.1.5 10.8.0.2"),
        ("utun4 192.168.7.2/24, en0 172.20.10.2/28", "172.20.10.2 192.168.7.2"),
        (
            "work 10.0.0.9/32, docker0 172.17.0.1/16, eth0 10.1.2.3/16",
            "10.1.2.3 10.0.0.9 172.17.0.1",
        ),
        ("VirtualBox 192.168.56.1/24, Wi-Fi 192.168.137.1/24", "192.168.137.1 192.168.56.1"),
        ("Ethernet 169.254.3.4/16, Wi-Fi 172.16.0.4/24", "172.16.0.4 169.254.3.4"),
        ("lo 127.0.0.1/8", "127.0.0.1"),
    ],
)
def test_the_likeliest_address_comes_first(monkeypatch, adapters, expected):
    def adapter(name, network):
        address, prefix = network.split("/")
        ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(address, int(prefix), name)]
        return ifaddr.Adapter(name, name, ips)

    found = [adapter(*each.split()) for each in adapters.split(", ")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    assert lan_addresses() == expected.split()


def test_each_address_can_be_chosen(host):
    hosted = host("new\ninvite red")
    hosted.table.addresses = lambda: ["http://first.invalid", "http://second.invalid"]
    key = hosted.table.data.keys["red"]

    usual, other = (panels.panel(hosted.seat(), "seats", query) for query in ({}, {"number": "2"}))

    assert f"http://first.invalid/{key}/" in usual
    assert 'data-page="seats?number=2"' in usual
    assert f"http://second.invalid/{key}/" in other


def test_a_player_has_joined_from_opening_their_link_until_it_is_replaced(table, sit):
    referee = sit(table, "referee")
    tap(referee, "Seats")
    link = table["referee"].do('invite "Ann Marie"')["link"]
    card = referee.locator(".seats li", has_text="Ann Marie").first
    expect(card).to_contain_text("Not joined yet")

    phone = sit(table, link)
    expect(card.get_by_text("Joined", exact=True)).to_be_visible()
    expect(phone).to_have_title("Ann Marie · pb")
    phone.goto("about:blank")
    referee.reload()
    expect(card.get_by_text("Joined", exact=True)).to_be_visible()

    table["referee"].do("rekey ann-marie")
    expect(card).to_contain_text("Not joined yet")
