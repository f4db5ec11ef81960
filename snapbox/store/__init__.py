"""Settings, remembered choices and saved games."""
