"""From a finding to a fault: shrunk, explained, told from its symptoms and shown again."""
