"""The page's front end. A phone's session runs here, in the server, and its page is sent scenes to draw."""
