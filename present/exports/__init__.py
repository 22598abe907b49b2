"""What leaves the app: terminal text, JSON, reports, scripts and LaTeX."""
