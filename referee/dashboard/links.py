"""The links by which other devices reach the dashboard. The Wi-Fi may come up, or change, long after the start."""

from __future__ import annotations

from dataclasses import dataclass, field

from referee.dashboard.network import LOOPBACK, lan_addresses


@dataclass
class Links:
    given: str | None = None  # by the host, who may know of an address that no adapter has
    chosen: str | None = None  # on the page
    port: int | None = None  # while the dashboard is on the network
    phone_port: int | None = None
    phone_key: str = ""
    found: list[str] = field(default_factory=list)

    def refresh(self) -> None:
        self.found = lan_addresses() if self.port or self.phone_port else []

    @property
    def addresses(self) -> list[str]:
        """The one in the links comes first."""
        known = dict.fromkeys(filter(None, (self.given, *self.found)))
        return sorted(known, key=lambda address: address != self.chosen)

    @property
    def address(self) -> str:
        return next(iter(self.addresses), LOOPBACK)

    @property
    def join(self) -> str | None:
        """For spectators."""
        return f"http://{self.address}:{self.port}/" if self.port else None

    @property
    def phone(self) -> str | None:
        return f"https://{self.address}:{self.phone_port}/phone?key={self.phone_key}" if self.phone_port else None
