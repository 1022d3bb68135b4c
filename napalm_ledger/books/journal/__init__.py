"""What happened each night: reading it, adding to it, and correcting it."""
