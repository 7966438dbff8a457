"""Short games on a tiny set, whose bag is empty from the start."""

from companion.rules import RULE_PRESETS, Game, TileSet

NAMES = ["Ann", "Bo", "Cy", "Di"]


def tiny_set(players=2):
    return TileSet.of("Tiny", {"A": (7 * players - 3, 1), "Q": (1, 10), "V": (1, 4), "E": (1, 1)})


def ann_goes_out(preset="box", players=2, **settings):
    """With two players, Bo is left with Q, V and E."""
    game = Game.new(NAMES[:players], tiny_set(players), RULE_PRESETS[preset].with_settings(**settings))
    game = game.play("8E", "AAAA").play("H8", "AAAAA")
    for _ in range(players - 2):
        game = game.pass_turn()
    return game.play("E8", "AAAA")


def human_axe(preset="box", players=2, **settings):
    game = Game.new(NAMES[:players], rules=RULE_PRESETS[preset].with_settings(**settings))
    return game.play("8D", "HUMAN").play("9F", "AXE")


def gains(before, after):
    return tuple(new - old for old, new in zip(before.totals, after.totals, strict=True))
