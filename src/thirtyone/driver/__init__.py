"""What brings a table its clock and does its jobs: in the caller's thread, or beside asyncio."""
