"""`opconform hunt`: a search beyond the tiers' cases, with each failure shrunk to a small case id."""
