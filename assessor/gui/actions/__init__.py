"""What a button does: it asks what it must, calls the campaign, and says what came of it."""
