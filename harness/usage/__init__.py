"""What every way in needs: exit statuses, shared flags, and the files that users name."""
