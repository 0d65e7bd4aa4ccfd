"""Read-only views of a campaign. They return text or data, and never print."""
