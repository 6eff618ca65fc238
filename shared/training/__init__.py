"""Makes the weights of the bots' networks. It needs torch, and is not part of the installed package."""
