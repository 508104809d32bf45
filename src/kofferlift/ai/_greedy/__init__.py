"""`GreedyBot`. Other bots are measured against it, so no change here may alter any of its moves."""
