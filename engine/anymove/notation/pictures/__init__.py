"""A position drawn, as text or as SVG."""
