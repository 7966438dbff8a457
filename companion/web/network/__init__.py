"""The listeners, and opening them to other devices: addresses, certificates and tokens."""
