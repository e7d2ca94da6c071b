"""The calls that the rules make of a plugin, with its answers held to the contract."""
