"""Reaching a server over the network: its address, TCP, and finding it by mDNS."""
