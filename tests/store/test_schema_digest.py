from assessor.store.kinds import CAMPAIGN
from assessor.support import database


def test_the_usual_digest_is_that_of_the_migrations():
    names, schemas = database._versions(CAMPAIGN)
    assert CAMPAIGN.usual_digest == database.schema_digest(names, schemas[-1])
