"""What an agent is told, put together from entries, notes and tasks."""
