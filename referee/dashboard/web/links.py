"""The links by which other devices reach the dashboard. The Wi-Fi may come up, or change, long after the start."""

from __future__ import annotations

from dataclasses import dataclass, field

from segno.helpers import make_wifi_data

from referee.dashboard.web.network import LOOPBACK, in_url, lan_addresses
from referee.words import Message

NO_NETWORK = Message("This computer is on no network. Join the Wi-Fi, or a phone's hotspot, and new links will follow.")


@dataclass
class Links:
    given: str | None = None  # by the host, who may know of an address that no adapter has
    chosen: str | None = None  # on the page
    port: int | None = None  # while the dashboard is on the network
    phone_port: int | None = None
    key: str = ""  # the host's
    wifi_name: str | None = None
    wifi_password: str | None = None
    guest_has_come: bool = False
    found: list[str] = field(default_factory=list)

    def refresh(self) -> None:
        self.found = lan_addresses()

    @property
    def addresses(self) -> list[str]:
        """This computer's addresses, with the one that is in the links first."""
        known = dict.fromkeys(filter(None, (self.given, *self.found)))
        return sorted(known, key=lambda address: address != self.chosen)

    @property
    def address(self) -> str:
        return next(iter(self.addresses), LOOPBACK)

    @property
    def join(self) -> str | None:
        """The link for spectators, while the dashboard is on the network."""
        return f"http://{in_url(self.address)}:{self.port}/" if self.port else None

    @property
    def host(self) -> str | None:
        return self.join and f"{self.join}?key={self.key}"

    @property
    def wifi(self) -> str | None:
        """The text of the QR code with which a phone joins the Wi-Fi."""
        security = "WPA" if self.wifi_password else "nopass"
        return make_wifi_data(self.wifi_name, self.wifi_password, security) if self.wifi_name else None

    @property
    def phone(self) -> str | None:
        return f"https://{in_url(self.address)}:{self.phone_port}/phone?key={self.key}" if self.phone_port else None
