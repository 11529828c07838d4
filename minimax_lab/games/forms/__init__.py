"""Reading positions as people type them. Where a text has two readings, we ask and never guess."""
