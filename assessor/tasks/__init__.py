"""A task, its scale of grades, and the presets."""
