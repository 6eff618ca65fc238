"""The parts that screens draw, such as cards, the felt and the hand."""
