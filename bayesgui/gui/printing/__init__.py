"""Previewing and printing reports and hand-outs."""
