"""Text and files as people type, paste and save them. Nothing here is ever evaluated."""
