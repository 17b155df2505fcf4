"""Operations on entries. Each edits a draft."""
