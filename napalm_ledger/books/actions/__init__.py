"""Everything that writes to the books. A write to a night goes through `write.write_night`."""
