"""Setting anymove up in Cute Chess."""
