"""Every sentence that a player reads. The wire carries only codes and values."""
