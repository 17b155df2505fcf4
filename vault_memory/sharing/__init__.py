"""A vault that several people or machines have: merging it, and keeping what is personal out of it."""
