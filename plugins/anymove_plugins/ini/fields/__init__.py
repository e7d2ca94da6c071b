"""The keys that become fields of a condition. Each gives only what differs from the default."""
