"""The only part of the host that touches sound, screens or storage. It performs what a conversation yields."""
