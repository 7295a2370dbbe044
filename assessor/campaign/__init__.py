"""The organizer's file: topics, runs, pools, assignments, packs and qrels."""
