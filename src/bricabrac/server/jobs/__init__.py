"""The server's background work: bots' moves, clocks, hints, reviews, replays and push."""
