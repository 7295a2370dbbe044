"""What a campaign's data says: scores, agreement and audits."""
