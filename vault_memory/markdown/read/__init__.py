"""From a file's text to its role and its records."""
