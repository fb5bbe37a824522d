"""Decides which protein each id means, and says where ids fail to meet."""
