"""Work that no request waits in line for: bots' moves, clocks, hints, reviews and replays."""
