"""Where an agent's client keeps its settings and conversations."""
