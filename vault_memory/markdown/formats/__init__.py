"""Lines with a format of their own: notes, facts, candidates, dates and passages."""
