"""Campaigns: one coordinator hands out case numbers and keeps the folder, while workers search."""
