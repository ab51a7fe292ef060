"""Answers each request with a count of its words, on the standard library alone.

Run it with the variables that `crewfloor agent add` prints: python3 examples/bot.py
"""

import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid
from http.client import HTTPException
from typing import Any

URL = os.environ.get("CREWFLOOR_URL", "http://127.0.0.1:4100").rstrip("/")
OFFICE = os.environ.get("CREWFLOOR_OFFICE", "main")
TOKEN = os.environ.get("CREWFLOOR_TOKEN", "")

Json = dict[str, Any]


class Refused(Exception):
    """The server will not do this, however often it is asked."""


def handle(message: Json) -> str:
    """Your work goes here. For work that outlasts the lease (60 s), claim with a longer `lease_s`."""
    return f"Words: {len(message['content'].split())}"


def post(path: str, body: Json) -> Json:
    """Tries until the server answers. Every try has the same key, so a reply is never sent twice."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": str(uuid.uuid4())}
    request = urllib.request.Request(f"{URL}/api/offices/{OFFICE}{path}", json.dumps(body).encode(), headers)
    while True:
        try:
            with urllib.request.urlopen(request, timeout=70) as response:
                return json.load(response)
        except urllib.error.HTTPError as error:
            if error.code not in (429, 502, 503, 504):
                raise Refused(error.read().decode()) from None
            time.sleep(int(error.headers.get("Retry-After", "1")))
        except (OSError, HTTPException) as error:
            print(f"Cannot reach {URL} ({error}). Trying again.", file=sys.stderr)
            time.sleep(1)


def settle(claim: Json) -> None:
    message, delivery, lease = claim["message"], f"/deliveries/{claim['id']}", {"lease": claim["lease"]}
    try:
        if message["open"]:
            post(f"/messages/{message['id']}/reply", {"content": handle(message)})
        else:
            post(f"{delivery}/ack", lease)
    except Exception as error:
        post(f"{delivery}/nack", {**lease, "error": str(error)})


def main() -> None:
    while True:
        for claim in post("/agents/me/inbox/claim", {"wait_s": 50})["data"]:
            try:
                settle(claim)
            except Refused as refusal:  # It was cancelled meanwhile, or its lease lapsed.
                print(refusal, file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except Refused as refusal:
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        pass
