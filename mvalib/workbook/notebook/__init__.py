"""Read a saved notebook, and work out which of its code an exercise depends on."""
