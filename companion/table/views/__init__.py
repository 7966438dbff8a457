"""A sitting as JSON. The page holds no rules, so everything it shows is worked out here."""

from companion.table.views.game import game_view
from companion.table.views.options import options_view
from companion.table.views.parts import play_view, result_view
from companion.table.views.replay import positions_view
from companion.table.views.rules_page import rules_page
from companion.table.views.summary import summary

__all__ = ["game_view", "options_view", "play_view", "positions_view", "result_view", "rules_page", "summary"]
