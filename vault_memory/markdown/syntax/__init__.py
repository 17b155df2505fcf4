"""Markdown's blocks, inline text and frontmatter, each with the lines it stands on."""
