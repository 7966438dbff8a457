"""A club night: several boards over one archive, and their standings."""
