"""The lesson and the review, as both front ends share them."""
