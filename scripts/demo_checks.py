"""What the checks of an installation share: asking the server, and following the demo to its true score."""

import json
import re
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

_TRUTH = Path(__file__).resolve().parents[1] / "sample_images" / "demo" / "truth.json"
_PATIENCE_SECONDS = 1800  # this only ends a run that is stuck
_POLL_SECONDS = 0.25
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

_Result = TypeVar("_Result")


def fetch(url: str, body: object = None, language: str = "en") -> str:
    """With a body, it posts."""
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        url, data, {"Content-Type": "application/json", "Accept-Language": language}
    )
    try:
        with _DIRECT.open(request, timeout=60) as response:
            return str(response.read().decode(errors="replace"))
    except urllib.error.HTTPError as refusal:
        sys.exit(f"{url} answered {refusal.code}: {refusal.read().decode()}")


def ask(url: str, body: object = None, language: str = "en") -> Any:
    return json.loads(fetch(url, body, language))


def wait_for(what: str, result: Callable[[], _Result | None]) -> _Result:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not (found := result()):
        if time.monotonic() > deadline:
            sys.exit(f"Gave up waiting for {what}.")
        time.sleep(_POLL_SECONDS)
    return found


def require(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"Not so: {claim}")
    print(claim, flush=True)


def check_findings(report: Any) -> None:
    """`report` is what `companion doctor --json` prints."""
    checks = {check["topic"]: check for check in report["checks"]}
    faults = [check["details"] for check in checks.values() if not check["ok"]]
    require(not faults, f"The doctor finds no fault{f': {faults!a}' if faults else ''}.")
    for topic in ("Camera drivers", "Video"):
        require(checks[topic]["details"][0], f"{topic}: {checks[topic]['details'][0]}.")


def check_first_score(url: str, started: float) -> None:
    wait_for("a play", lambda: _game_if(url, lambda game, camera: game["pending"] or game["plays"]))
    print(f"First play scored {time.monotonic() - started:.1f} s after starting", flush=True)
    game = wait_for("it to be final", lambda: _game_if(url, lambda game, camera: game["plays"]))
    if totals(game) not in [frame["totals"] for frame in true_frames()[1:]]:
        sys.exit(f"The demo never stands at {totals(game)}.")
    print(f"The demo's first totals are right, {totals(game)}.")


def game_at_the_end(url: str) -> Any:
    return wait_for(
        "the recording to end",
        lambda: _game_if(url, lambda game, camera: camera["state"] == "ended" and not game["pending"]),
    )


def check_whole_demo(url: str) -> None:
    game = game_at_the_end(url)
    last = true_frames()[-1]
    rows = [re.sub("[a-z]", "?", row) for row in last["rows"]]  # nobody names the blanks
    if totals(game) != last["totals"] or game["rows"] != rows:
        summary = f"The demo should end at {last['totals']}, and ended at {totals(game)} with:"
        sys.exit("\n".join([summary, *game["rows"]]))
    print(f"The demo's {len(game['plays'])} plays ended with the right board and totals, {totals(game)}.")


def _game_if(url: str, condition: Callable[[Any, Any], object]) -> Any:
    camera, game = ask(f"{url}/api/camera"), ask(f"{url}/api/game")
    if camera["tone"] == "bad":
        sys.exit(camera["message"])
    return game if condition(game, camera) else None


def totals(game: Any) -> list[int]:
    return [player["score"] for player in game["players"]]


def true_frames() -> Any:
    return json.loads(_TRUTH.read_text(encoding="utf-8"))["frames"]
