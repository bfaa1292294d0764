"""/settings: how the staff want their server to play, by command or on a panel."""
