"""Turns a Project into Outputs and Notes. Pure: no disk, clock or environment."""
