"""Conditions: rules other than how a piece moves."""
