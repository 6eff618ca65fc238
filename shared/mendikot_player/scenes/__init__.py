"""What to show. A scene is a frozen value, built from a session, that a front end only draws."""
