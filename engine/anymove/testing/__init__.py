"""Cross-validation of move generators and engines."""
