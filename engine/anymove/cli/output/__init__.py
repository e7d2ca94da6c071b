"""Where results go: standard output, files and the progress bar."""
