"""What leaves a campaign for good: releases of its qrels and scores."""
