"""The conversations, which only yield requests, and the loop that performs them."""
