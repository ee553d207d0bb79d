"""One append-only, gap-free, hash-chained log per campaign."""
