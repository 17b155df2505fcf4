"""Joining two versions of a file that have a common ancestor."""
