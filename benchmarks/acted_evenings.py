"""Grades deciding on evenings that are acted out as observations, with seeds that the fitting never saw.

It grades the manners that were fitted, and then the same evenings with the held-out manners too.
"""

import argparse
import difflib
from collections import Counter
from dataclasses import replace

from companion.rules import face
from companion.table import Table
from companion.tracking.deciding.decide import decide
from companion.tracking.deciding.memory import Memory
from companion.tracking.deciding.weights import Weights, fitted
from companion.tracking.observation import Observation
from companion.tracking.proposals import Position
from models.acting.evening import Evening
from models.acting.games import TILE_SET, list_with_gaps

FIRST_SEED = 100_000


def acted(seed: int, *, held_out: bool) -> Evening:
    evening = Evening(seed, held_out=held_out, photos=0.1)
    list(evening.turns(25))
    if evening.by_photo:
        evening.look(photo=True)
    else:
        evening.pack_up()
    return evening


def graded(evening: Evening, weights: Weights) -> Counter[str]:
    """Counted as ../shared/grade.py counts a video."""
    with Table.in_memory() as table:
        table.new_game(list("ABCD"[: len(evening.people)]), TILE_SET)

        def position() -> Position:
            now = table.position()
            assert now
            return now

        now = position()
        memory = Memory.of_new_game(now)
        for observation in (*evening.observations, Observation(evening.time, ends_turn=True)):
            # A camera also sends the frames in which nothing happens.
            for each in (Observation(min(memory.wake_at, observation.time)), observation):
                memory, proposals = decide(memory, each, replace(now, is_word=list_with_gaps()), weights)
                if proposals:
                    table.apply(proposals, now)
                    now = position()
        record = table.current().record
    sheet = record.game.standing
    flags = [record.entries[turn.event].needs_review for turn in sheet]
    ours = [
        frozenset((at, face(tile)) for at, tile in turn.play.tiles.items()) for turn in sheet if turn.play
    ]
    truth = [frozenset(tiles.items()) for tiles, _ in evening.plays]
    counts = Counter(games=1, plays=len(truth), flagged=sum(flags))
    for tag, first, last, start, end in difflib.SequenceMatcher(
        None, truth, ours, autojunk=False
    ).get_opcodes():
        if tag == "equal":
            misplaced = [
                n for n in range(start, end) if sheet[n].player != evening.plays[first + n - start][1]
            ]
            warned = any(flags[max(0, n - 1) : n + 1].count(True) for n in misplaced[:1])
            counts.update(wrong=len(misplaced), silent=len(misplaced) * (not warned))
        else:
            wrong, warned = max(last - first, end - start), any(flags[start : max(end, start + 1)])
            counts.update(wrong=wrong, silent=flags[start:end].count(False) if warned else wrong)
    counts.update(exact=not counts["wrong"], untouched=not (counts["wrong"] or counts["flagged"]))
    return counts


def _report(name: str, evenings: list[Evening], weights: Weights) -> None:
    total = sum((graded(evening, weights) for evening in evenings), Counter[str]())
    plays, games = total["plays"], total["games"]
    shares = ", ".join(f"{kind} {total[kind] / plays:.2%}" for kind in ("wrong", "silent", "flagged"))
    whole = f"exact {total['exact']}, untouched {total['untouched']} of {games}"
    print(f"{name:30} {plays} plays: {shares}; {whole}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--evenings", type=int, default=100)
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    args = parser.parse_args()
    for name, held_out in (("fitted manners", False), ("with held-out manners", True)):
        _report(
            name,
            [acted(seed, held_out=held_out) for seed in range(args.seed, args.seed + args.evenings)],
            fitted(),
        )


if __name__ == "__main__":
    main()
