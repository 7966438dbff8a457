from companion.rules import RULE_PRESETS, Rules
from companion.rules.settings import choice_labels, preset_label, setting_label


def test_every_preset_setting_and_choice_has_a_label_of_its_own():
    labels = [*map(preset_label, RULE_PRESETS), *map(setting_label, Rules().settings())]
    labels += [label for key in Rules().settings() for label in choice_labels(key).values()]
    assert len(set(map(str, labels))) == len(labels)
    assert str(choice_labels("ties")["draw"]) == "A draw"
    assert (choice_labels("hints"), str(preset_label("Gran's"))) == ({}, "Gran's")
