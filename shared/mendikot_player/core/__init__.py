"""What every screen builds on: the session, offers and actions, dialogs, and what a front end provides."""
