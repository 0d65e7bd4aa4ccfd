"""Modern firefights for Whitehack."""
