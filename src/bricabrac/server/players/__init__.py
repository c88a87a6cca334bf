"""Who plays, and what they have won. A function with a `db` runs in `Store.ask` or `Store.do`."""
