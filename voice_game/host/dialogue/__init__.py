"""What every conversation is made of: requests, phrases, understanding, and the small questions."""
