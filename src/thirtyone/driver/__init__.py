"""What brings a table its clock and does its jobs: `inline` in the caller, `looped` for asyncio."""
