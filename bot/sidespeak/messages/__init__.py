"""Works out which messages an action or a refusal needs, without sending any."""
