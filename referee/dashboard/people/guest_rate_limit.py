"""Paces what guests ask for, so that a crowd, or one child, holds up no call."""

from __future__ import annotations

import asyncio

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

BY_PHONE, BY_ADDRESS = RateLimitItemPerMinute(15), RateLimitItemPerMinute(90)


class GuestRateLimit:
    def __init__(self) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self.turn = asyncio.Lock()  # guests wait here, so that one at most is served after each picture

    def admits(self, phone: str, address: str) -> bool:
        return self._limiter.hit(BY_PHONE, "phone", phone) and self._limiter.hit(BY_ADDRESS, "address", address)
