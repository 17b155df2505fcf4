"""What one .gitignore says of a path."""

import re

_NOT_LITERAL = re.compile(r"^!|\[.*\]|\\.?|[*?/\s]")


class GitIgnore:
    def __init__(self, lines: list[str]) -> None:
        from pathspec import GitIgnoreSpec  # which most vaults never need

        patterns = [line for line in lines if line.strip() and not line.startswith("#") and _is_a_pattern(line)]
        self._spec = GitIgnoreSpec.from_lines(patterns)
        # Trying each pattern on thousands of notes is slow. One can match only a path that has its literal text.
        literals = (max(_NOT_LITERAL.split(pattern), key=len) for pattern in patterns)
        self._may_match = re.compile("|".join(map(re.escape, literals))).search

    def verdict(self, path: str) -> bool | None:
        """Whether it is ignored; None if no line is about it."""
        return self._spec.check_file(path).include if self._may_match(path) else None


def _is_a_pattern(line: str) -> bool:
    """Git passes over a line that it cannot read, such as one that ends in a backslash."""
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True
