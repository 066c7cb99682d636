"""One case to one verdict, with blame."""
