"""The hooks that an agent's client runs."""
