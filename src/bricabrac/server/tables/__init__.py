"""Tables: their stored entries, their state, and the changes that people and bots make."""
