"""Draws made-up boards and photographs them with a made-up camera."""
