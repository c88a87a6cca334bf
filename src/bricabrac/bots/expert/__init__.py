"""The networks that `expert` searches with."""
