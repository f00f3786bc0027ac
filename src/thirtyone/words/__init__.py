"""The sentences that several parts share. All of it is plain text, never markup."""
