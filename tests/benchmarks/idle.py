"""Conditions that change next to nothing, so that only their cost shows."""

from anymove import Condition, hookimpl


@hookimpl
def anymove_conditions():
    return [
        Condition("data", promotions="qrbn"),
        Condition("idle", after_capture=lambda before, move, after: None),
    ]
