"""Hypothesis strategies for programs, compile options and inputs."""
