"""The table as one viewer may see it. Each view is built from the allowed fields, for pages and the API alike."""
