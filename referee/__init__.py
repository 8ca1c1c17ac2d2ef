"""A camera referee for giant Four in a Row."""
