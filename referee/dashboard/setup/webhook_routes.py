"""Where the calls are sent, and the test of that. All for the host alone, since the address may be a secret."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, HTTPException
from pydantic import BaseModel, Field

from referee.call_lines import status_line
from referee.dashboard.services import RouteServices
from referee.dashboard.web import forms
from referee.dashboard.web.access import HOST_ONLY
from referee.live.commands.setup import SetUpWebhook
from referee.settings import WebAddress
from referee.validation import validated
from referee.webhook import trouble_in_posting
from referee.words import Message, Words

router = APIRouter(prefix="/api/webhook", dependencies=HOST_ONLY)


class WebhookSetup(forms.RequestBody):
    url: Annotated[str | None, Field(max_length=2000, description="Where each call is sent, or `null` for nowhere.")]


class WebhookTest(BaseModel):
    trouble: Words | None  # unless the listener took the line


@router.get("")
async def get_webhook(services: RouteServices) -> WebhookSetup:
    return WebhookSetup.model_construct(url=services.run.snapshot.webhook_url)  # a flag's may be of any length


@router.put("")
def set_up_webhook(services: RouteServices, setup: WebhookSetup) -> WebhookSetup:
    """Sends the calls there from now on, and saves that in the settings."""
    url = None if setup.url is None else _checked(setup.url)
    return WebhookSetup(url=services.run.do(SetUpWebhook(url)).webhook_url)


@router.post("/test")
def try_webhook(services: RouteServices) -> WebhookTest:
    """Sends the present status once more, and says how that went."""
    snapshot = services.run.snapshot
    if snapshot.webhook_url is None:
        raise HTTPException(409, Message("The webhook has no address. Give it one first."))
    return WebhookTest(trouble=trouble_in_posting(snapshot.webhook_url, status_line(snapshot.report)))


def _checked(typed: str) -> str:
    try:
        url: str = validated(WebAddress, typed)
    except ValueError:
        example = "http://192.168.1.9:8123/api/webhook/four"
        raise HTTPException(422, Message("Give a whole address, such as {example}", example=example)) from None
    return url
