"""The campaign, pack and hand-in files: their schemas, migrations and queries."""
