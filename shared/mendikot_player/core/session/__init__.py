"""What one device knows of its table: its connections, its players, their turns and the news."""
