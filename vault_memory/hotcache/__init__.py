"""The pass that keeps the hot cache filled by use, and its reports."""
